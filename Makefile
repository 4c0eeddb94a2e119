PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint bench messages

run: .venv/.run-ready
	@$(BIN)/croupier

test: .venv/.dev-ready
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/.dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev-ready
	$(BIN)/python -m benchmarks.load

messages: .venv/.dev-ready
	$(BIN)/python -m scripts.messages

.venv/.run-ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Croupier needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@echo "Installing Croupier into .venv ..."
	@$(PYTHON) -m venv .venv
	@$(PIP) -r requirements.txt -e .
	@touch $@

.venv/.dev-ready: .venv/.run-ready requirements-dev.txt requirements-postgres.txt
	@echo "Installing the test tools ..."
	@$(PIP) -r requirements-dev.txt
	@touch $@
