import itertools
import json
import sys

import pytest

from engine.terminal import cli
from tests.support.command import croupier


@pytest.fixture
def odds(capsys):
    def run(*words):
        return cli.run(["odds", *words], default=None), *capsys.readouterr()

    return run


def test_blackjack_json_has_the_best_move_and_each_legal_moves_value():
    done = croupier("odds", "blackjack", "8 8", "--dealer", "10", "--json")
    values = {"stand": -0.536853, "hit": -0.535361, "double": -1.070722, "split": -0.474894}
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {
        "best": "split",
        "ev": pytest.approx(values | {"surrender": -0.5}, abs=1e-6),
    }


def test_poker_json_has_boards_wins_and_ties():
    done = croupier("odds", "poker", "AhKh", "QsQc", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {"boards": 1712304, "wins": [787966, 917606], "ties": 6732}


@pytest.mark.parametrize(
    "typed",
    ["A,7", "a7", "7 A", "As 7h", "A♠️ 7♦️", "A ♠ 7 ♦", "ace, seven", "A+7", "Ａ　７", "[A, 7h]"],
)
def test_a_hand_reads_the_same_however_it_is_typed(odds, typed):
    clean = odds("blackjack", "A 7", "--dealer", "10", "--json")
    assert clean[0] == 0
    assert odds("blackjack", typed, "--dealer", "k", "--rules", "Casino", "--json") == clean


@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ("K 10", ["stand", "hit", "double", "split", "surrender"]),
        ("10 6", ["stand", "hit", "double", "surrender"]),
        ("4 4 4", ["stand", "hit"]),
        ("7 7 7", ["stand"]),
    ],
)
def test_only_legal_moves_are_listed(odds, hand, moves):
    _, printed, _ = odds("blackjack", *hand.split(), "--dealer", "9", "--json")
    assert list(json.loads(printed)["ev"]) == moves


@pytest.mark.parametrize(("rules", "worth"), [("casino", 1.5), ("simple", 1)])
def test_a_natural_is_worth_what_it_pays(odds, rules, worth):
    _, printed, _ = odds("blackjack", "A K", "--dealer", "9", "--rules", rules, "--json")
    assert json.loads(printed) == {"best": "stand", "ev": {"stand": worth}}


def test_simple_needs_no_upcard_and_says_so_when_given_one(odds):
    status, printed, note = odds("blackjack", "10 6", "--rules", "simple", "--dealer", "10")
    assert odds("blackjack", "10 6", "--rules", "simple") == (status, printed, "")
    assert "--dealer is ignored" in note
    assert printed.splitlines()[3].split() == ["Stand", "32.5258%", "best"]


def test_without_json_poker_prints_a_table(odds):
    _, printed, _ = odds("poker", "A♥ K♥", "qs,qc", "--board", "2h 7h 10d")
    assert printed.splitlines() == [
        "990 boards from 2H 7H TD",
        "",
        "Hand         Wins   Chance   Equity",
        "AH KH         539   54.44%   54.44%",
        "QS QC         451   45.56%   45.56%",
        "Ties            0    0.00%",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("blackjack 8,8", "--dealer 10"),
        ("blackjack 8,8 --dealer 10,5", "one upcard"),
        ("blackjack 8 --dealer 10", "at least two cards"),
        ("blackjack 16 --dealer 10", "'16' is not a card"),
        ("blackjack 8,8x --dealer 10", "'8x' is not a card"),
        ("blackjack 8,8 --dealer 11", "'11' is not a card"),
        ("blackjack K,Q,5 --dealer 10", "bust at 25"),
        ("blackjack A,A --rules simple", "always 11"),
        ("blackjack 2,2,2,2,2 --rules simple", "5 cards of rank 2"),
        ("blackjack 2h2h --rules simple", "2 of Hearts is there 2 times"),
        ("blackjack AsAsAsAsAsAs --dealer As", "Ace of Spades is there 7 times"),
        ("blackjack 8,8 --rules classroom", "A person plays"),
        ("poker AhKh", "2 to 23 hands"),
        ("poker AhKh AhQc", "Ace of Hearts is there 2 times"),
        ("poker AhKh QsQc --board Qs2c3c", "Queen of Spades is there 2 times"),
        ("poker AhKh Qs", "hand 2 has 1"),
        ("poker AhKh QsQx", "is not a card"),
        ("poker AhKh QsQc --board 2h7h", "not 2"),
    ],
)
def test_impossible_cards_are_refused_with_the_cause(odds, words, cause):
    status, printed, error = odds(*words.split())
    assert (status, printed) == (2, "")
    assert cause in error


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_run_shows_progress_on_a_terminal_only(odds, monkeypatch, terminal):
    monkeypatch.setattr("engine.terminal.progress.monotonic", itertools.count(step=0.01).__next__)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    _, printed, progress = odds("poker", "AhKh", "QsQc", "--json")
    assert json.loads(printed)["ties"] == 6732
    assert ("of 1,712,304 boards" in progress) == terminal
    assert progress.endswith(" \r") == terminal
