PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The installed version names a commit, so `make run` installs again when that has changed.
INSTALLED := .venv/.commit-$(shell git rev-parse --verify --quiet HEAD 2>/dev/null)

.PHONY: run test lint bench messages

run: $(INSTALLED)
	@$(BIN)/croupier

# Many tests wait for a bot's process, so three workers pay even on two cores.
test: .venv/.dev-ready
	$(BIN)/pytest -q -n 3 --dist worksteal

lint: .venv/.dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev-ready
	$(BIN)/python -m benchmarks.load $(ROWS)

messages: .venv/.dev-ready
	$(BIN)/python -m scripts.messages

.venv/.run-ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Croupier needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@echo "Installing Croupier into .venv ..."
	@$(PYTHON) -m venv .venv
	@$(PIP) -r requirements.txt -e .
	@rm -f .venv/.commit-*
	@touch $@ $(INSTALLED)

$(INSTALLED): | .venv/.run-ready
	@test -e $@ || { $(PIP) --no-deps -e . && rm -f .venv/.commit-* && touch $@; }

.venv/.dev-ready: .venv/.run-ready requirements-dev.txt requirements-postgres.txt
	@echo "Installing the test tools ..."
	@$(PIP) -r requirements-dev.txt
	@touch $@
