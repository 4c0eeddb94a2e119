"""The Easy computers: sensible, and not all alike."""

import pytest

from engine.cards.reader import read_cards
from engine.games.poker.computers.easy import STYLES
from engine.games.poker.computers.play import COMPUTERS, take_turn
from engine.games.poker.computers.strength import draw_outs, opening_equity, standing
from tests.support.holdem import hand_of


def move(hand, style, secret="secret"):
    name = next(name for name in COMPUTERS if COMPUTERS[name].style == STYLES[style])
    return take_turn(hand, name, "easy", secret).moves[len(hand.moves)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("hole", "verb"), [("Ah Ad", "call"), ("7h 2d", "fold")])
def test_every_style_calls_an_all_in_with_aces_and_folds_rags(style, hole, verb):
    assert move(hand_of([1000, 1000], "1000", holes=[hole, "Kc Ks"]), style).verb == verb


def test_the_styles_bluff_at_different_rates():
    hand = hand_of([500, 500], "c c c", holes=["Ah Ad", "3c 2d"], board="Ks 9h 7h")
    bluffs = {s: sum(move(hand, s, str(n)).verb == "bet" for n in range(200)) for s in STYLES}
    assert 0 < bluffs["careful"] < bluffs["solid"] < bluffs["bold"] < 100


@pytest.mark.parametrize(
    ("hole", "known"), [("Ah Ad", 0.852), ("Ah Kh", 0.670), ("Qs 7d", 0.518), ("7s 2d", 0.346)]
)
def test_opening_equity_is_near_the_known_figure(hole, known):
    assert opening_equity(read_cards(hole)) == pytest.approx(known, abs=0.03)


@pytest.mark.parametrize(
    ("hole", "outs"), [("Ah 2h", 9), ("Js Ts", 8), ("Jh Th", 15), ("Ac Ad", 0)]
)
def test_draws_are_counted_in_outs(hole, outs):
    assert draw_outs(read_cards(hole), read_cards("9h 8h 3c")) == outs


def test_the_nuts_beat_every_holding_and_a_board_that_plays_ties_them():
    assert standing(read_cards("As Ks"), read_cards("Qs Js Ts")) == (1, 1)
    assert standing(read_cards("2c 3d"), read_cards("As Ks Qs Js Ts")) == (0, 1)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("hole", "board"), [("7h 2d", "As Ks Qs Js Ts"), ("Ah 8h", "2s Kd Qc Js Th")]
)
def test_no_style_folds_a_hand_that_can_only_be_tied(style, hole, board):
    hand = hand_of([1000, 1000], "c c c c c c 990", holes=["3c 4c", hole], board=board)
    assert move(hand, style).verb == "call"
