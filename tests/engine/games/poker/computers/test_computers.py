"""The computer players: blind to hidden cards, sensible, and not all alike."""

import random

import pytest

from benchmarks.computers import OPPONENTS, win_rate
from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.games.poker.computers.play import STYLES, take_turn
from engine.games.poker.computers.strength import draw_outs, opening_equity, standing
from tests.support.holdem import Table, hand_of


def move(hand, style, secret="secret"):
    return take_turn(hand, hand.actor, STYLES[style], secret).moves[len(hand.moves)]


def test_a_decision_does_not_depend_on_an_opponents_cards():
    luck = random.Random(0)
    for secret in range(100):
        cards = luck.sample(PACK, 9)
        own, board, rivals = "".join(cards[:2]), "".join(cards[2:5]), (cards[5:7], cards[7:])
        hands = [
            hand_of([500, 500], "c c 20", holes=["".join(rival), own], board=board)
            for rival in rivals
        ]
        assert move(hands[0], "sly", str(secret)) == move(hands[1], "sly", str(secret))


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


@pytest.mark.parametrize("opponent", ["always call", "always minimum raise"])
def test_a_short_run_of_the_benchmark_already_shows_a_clear_win(opponent):
    mean, margin = win_rate(STYLES["solid"], OPPONENTS[opponent], 120, [])
    assert mean > margin


def test_a_computer_that_loses_its_stack_plays_on_with_a_new_one():
    table = Table(computers=1, top="Kh Kd Ah Ad 2c 3d 8h 9s Jd").play("allin")
    assert table.stacks == {0: 2_000, "Owl": 0}
    table.press(0, "next")
    assert [player.start for player in table.game.deal.hand.players] == [2_000, 1_000]
