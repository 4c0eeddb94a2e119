"""The shipped strategy: always legal, blind to other cards, and sound where poker is known."""

from collections import Counter
from importlib.resources import files
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.computers.all_ins import NASH_CALLS
from benchmarks.computers.references import shove_calls
from engine.cards.card import Card
from engine.cards.reader import read_cards
from engine.games.poker.strategy.mix import mix
from tests.support.holdem import hand_of
from tests.support.random_hands import some_turns


def kinds(hole, stacks, moves="", board=""):
    hand, found = hand_of(stacks, moves, board=board), Counter()
    for play, percent in mix(hand.reveal(hand.actor, read_cards(hole))).items():
        found[play.verb] += percent
    return found


def test_every_mix_is_legal_adds_up_and_is_the_same_without_the_other_hands():
    for hand in some_turns(Random(1), 150, most_seats=12):
        shares = mix(hand)
        assert sum(shares.values()) == 100
        assert min(shares.values()) >= 2
        assert shares == mix(hand.seen_by(hand.actor))
        for play in shares:
            assert play.verb != "fold" or hand.to_call(hand.actor)
            assert play.verb != "raise" or play.total in hand.raises()


def test_a_mix_does_not_depend_on_the_names_of_the_suits_or_the_order_of_the_flop():
    def swapped(cards):
        return tuple(Card(card[0] + "HDCS"["SHDC".index(card[1])]) for card in cards)

    for hand in some_turns(Random(2), 60):
        players = tuple(replace(p, hole=swapped(p.hole)[::-1]) for p in hand.players)
        board = swapped(hand.board[:3][::-1] + hand.board[3:])
        ours, theirs = mix(hand), mix(replace(hand, players=players, board=board))
        assert all(abs(ours.get(p, 0) - theirs.get(p, 0)) <= 4 for p in ours | theirs)


@pytest.mark.parametrize(
    ("hole", "stacks", "moves", "board", "verb"),
    [
        ("Ah Ad", [1000] * 6, "", "", "raise"),
        ("7h 2d", [1000] * 8, "", "", "fold"),
        ("Ah Ad", [1000] * 2, "1000", "", "call"),
        ("9h 4d", [1000] * 2, "1000", "", "fold"),
        ("Ah 9d", [60] * 3, "", "", "raise"),
        ("7h 2d", [1000, 14], "14", "", "call"),  # 4 more, to win 24
        ("5h 4h", [1000] * 2, "25 c 50", "Ks Qd 9c", "fold"),
        ("Ah Kh", [1000] * 2, "25 c c c c c 40", "Qh 7h 2h 9c 3d", "raise"),
    ],
)
def test_it_makes_the_moves_that_every_player_agrees_on(hole, stacks, moves, board, verb):
    assert kinds(hole, stacks, moves, board)[verb] >= 90


@pytest.mark.parametrize(
    ("hole", "board"),
    [("7h 2d", "As Ks Qs Js Ts"), ("Ah 8h", "2s Kd Qc Js Th"), ("3h 2d", "9s 9h 9d 9c As")],
)
def test_it_never_folds_a_hand_that_can_only_be_tied(hole, board):
    assert kinds(hole, [1000, 1000], "c c c c c c 990", board) == {"call": 100}


def test_it_never_folds_at_400_to_1():
    assert kinds("7h 2d", [1000, 1000], "25 c 970 975", "As Ks Qd") == {"call": 100}


@pytest.mark.parametrize("moves", ["30000", "30 100 300 2000 9000", "30 100 300 2000 9000 90000"])
def test_it_never_folds_aces_before_the_flop_however_deep(moves):
    assert "fold" not in kinds("Ah Ad", [10**15] * 2, moves)


def test_it_calls_a_shove_at_ten_big_blinds_about_as_often_as_nash():
    assert shove_calls() == pytest.approx(NASH_CALLS, abs=4)


def test_however_deep_the_stacks_it_shoves_as_if_they_were_a_thousand_big_blinds():
    hand = hand_of([10**15] * 2, "30 100 300 900 2700", holes=["Ah Ad", "Kh Kd"])
    assert 0 < max(play.total for play in mix(hand)) <= 10_000


def test_the_weights_are_under_a_megabyte():
    assert len(files("engine.games.poker.strategy").joinpath("weights.npz").read_bytes()) < 10**6
