"""No file costs much time or memory, or a traceback. FUZZ_FILES=20000 runs a longer sweep."""

import json
import os
import subprocess
import sys

import pytest

from engine.cards.deck import Deck
from engine.cards.proof import write_proof
from engine.cards.seed_proof import prove_deck
from tests.support.fuzz import SAMPLES
from tests.support.phh import DEALT, history, many
from tests.support.reference import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

FILES = int(os.environ.get("FUZZ_FILES", 300))
DOTS = "a." * 50_000 + "a"
# These caps stop a runaway, and are many times what is needed. They do not measure speed.
CAPPED = """
import resource, runpy, sys
_, seconds, *sys.argv = sys.argv
resource.setrlimit(resource.RLIMIT_CPU, (int(seconds),) * 2)
resource.setrlimit(resource.RLIMIT_DATA, (250_000_000,) * 2)
runpy.run_module(sys.argv[0], run_name="__main__")
"""


@pytest.fixture
def capped(tmp_path):
    def run(module, *words, seconds=10, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return subprocess.run(
            [sys.executable, "-c", CAPPED, str(seconds), module, *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            env={"PYTHONPATH": str(ROOT), "HOME": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"},
            cwd=tmp_path,
        )

    return run


def refusal(done):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr[-500:]
    assert len(done.stderr) < 300
    return done.stderr


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(capped, name):
    done = capped("tests.support.fuzz", name, FILES, seconds=FILES // 10)
    assert done.returncode == 0, done.stderr
    assert {"0", "2"} <= json.loads(done.stdout).keys() <= {"0", "1", "2"}


def test_no_costly_toml_is_parsed_and_the_hands_after_it_go_on(capped):
    costly = {
        f"{DOTS} = 1": "too many parts",
        f"[{DOTS}]": "too many parts",
        f"[[{DOTS}]]": "too many parts",
        f"_a = {{{DOTS} = 1}}": "too many parts",
        "'a' . \"=\" . " * 30_000 + "a = 1": "too many parts",
        "_a = " + "[" * 100_000: "too nested",
        "_a = " + "{a = " * 100_000: "too nested",
        "_a = 0x" + "f" * 900_000: "number or name is too large",
        "_a = 1." + "1" * 900_000: "number or name is too large",
        "".join(f"_{n}{'.a' * 30} = 1\n" for n in range(12_000)): "too many keys",
        '_a = "' + '\\"' * 400_000: "not a PHH file",
        f"{'a' * 900} = 1\n" * 2: "not a PHH file",
        "[ " * 400_000: "too nested",
    }
    hands = [hand for text in costly for hand in (f"{history()}{text}\n", history())]
    done = capped("bot", "replay", "--json", "hands", hands=many(*hands))
    assert (done.returncode, done.stdout.count("\n")) == (2, len(costly)), done.stderr[-500:]
    for cause, line in zip(costly.values(), done.stderr.splitlines(), strict=True):
        assert cause in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{history()}{DOTS} = 1", "too many parts"),
        (f"[{DOTS}]\n{history()}", "too many parts"),
        (history() + "".join(f"[_{n}]\n" for n in range(90_000)), "too many keys"),
        (history(f"d dh p1 {'Ah' * 450_000}"), "Cards are written"),
        (history(f"{DEALT}, p3 cbr 20.{'1' * 900_000}"), "too many decimal places"),
        (history(f"{DEALT}, p3 cbr {'1' * 900_000}x"), "must be a number"),
    ],
    ids=["key", "table", "tables", "cards", "decimals", "digits"],
)
def test_a_costly_hand_is_refused(capped, text, cause):
    assert cause in refusal(capped("bot", "replay", "hand", hand=text))


def test_a_hand_just_within_the_limits_is_read(capped):
    fields = f"{'a.' * 31}a = {'[' * 32}{'9' * 1000}{']' * 32}\n"
    tables = "".join(f"[_{n}]\n" for n in range(49_000))
    raises = ", ".join(f"p{n % 2 + 1} cbr {20 + 10 * n}" for n in range(9_990))
    war = history(f"{DEALT}, p3 f, {raises}, p1 f", starting_stacks="[inf, inf, 1]")
    done = capped("bot", "replay", "--json", "a", "b", a=history() + fields + tables, b=war)
    assert (done.returncode, done.stdout.count("\n")) == (0, 2), done.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"shuffles": [0] * 300_000}, '"shuffles" lists 300,000; the limit is 10,000'),
        ({"phrases": [""] * 10_001}, '"phrases" lists 10,001'),
        ({"held_out": ["AS"] * 10_001}, '"held_out" lists 10,001'),
        ({"cards": ["AS"] * 10_001}, '"cards" lists 10,001'),
        ({"x" * 900_000: 1}, "unknown field"),
    ],
    ids=["shuffles", "phrases", "held_out", "cards", "name"],
)
def test_a_costly_proof_is_refused(capped, change, cause):
    text = json.dumps(json.loads(SAMPLES["proof.json"]) | change, separators=(",", ":"))
    assert cause in refusal(capped("bot", "verify", "proof", proof=text))


def test_a_proof_just_within_the_limits_holds(capped):
    deck = Deck.shuffled("seed", packs=64)
    for _ in range(10_000):
        deck = deck.shuffle()
    text = write_proof(prove_deck(deck.deal(64 * 52)[1])).decode()
    assert capped("bot", "verify", "proof", proof=text).returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A=xx\n" + "A=${A}${A}\n" * 60, "stand for over 100,000 characters"),
        ("A=x" + " " * 99_000 + "x", "more than 1,000 spaces"),
        ("#\n" * 50_001, "the limit is 100,000 bytes"),
        ("DATABASE_URL=sqlite:///a\0b", "not a text file"),
    ],
    ids=["doubling", "spaces", "large", "NUL"],
)
def test_a_costly_env_file_is_refused(capped, text, cause):
    assert cause in refusal(capped("bot", "migrate", **{".env": text}))
