import random

import pytest

from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.games.poker.chances import HOLDEM_SCORING
from engine.games.poker.equity import tally
from engine.games.poker.ranking import best_five
from engine.games.poker.table.showdown import percent


@pytest.mark.parametrize("seed", range(12))
def test_chances_before_the_flop_agree_with_every_board(seed):
    dice = random.Random(seed)
    cards = dice.sample(
        PACK if seed else [card for card in PACK if card[1] == "S"] + ["2H", "2D", "2C"], 16
    )
    holes = [cards[at : at + 2] for at in range(0, 2 * (8, 2, 3, 2)[seed % 4], 2)]
    assert HOLDEM_SCORING.chances(holes, ()) == pytest.approx(tally(holes).equities, abs=1e-9)
    exact = tally(holes[:2], dead=cards[4:8]).equities
    assert HOLDEM_SCORING.chances(holes[:2], (), cards[4:8]) == pytest.approx(exact, abs=1e-9)


def test_only_a_certainty_is_0_or_100():
    assert [percent(each) for each in (0, 1 / 990, 0.5, 989 / 990, 1)] == [0, 1, 50, 99, 100]


@pytest.mark.parametrize(
    ("cards", "five"),
    [
        ("2C KH 9S KD 9D AC 4H", "KH KD 9S 9D AC"),
        ("AS 2D 3C 4H 5S KD KH", "5S 4H 3C 2D AS"),
        ("4C 4H AS AD 4D 2C 3C", "4C 4H 4D AS AD"),
    ],
)
def test_the_five_cards_are_in_reading_order(cards, five):
    assert best_five(read_cards(cards)) == list(read_cards(five))
