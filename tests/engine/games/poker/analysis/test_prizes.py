"""Stacks valued by ICM, against pokerkit."""

from random import Random

import numpy as np
import pokerkit
import pytest

from engine.games.poker.analysis.payoffs import worth
from engine.games.poker.field import Field
from engine.games.poker.icm import prize_equities
from tests.support.holdem import hand_of

PRIZES = (50, 30, 20)


def test_the_published_example():
    assert prize_equities([50, 30, 20], PRIZES) == pytest.approx([38.393, 32.75, 28.857], abs=5e-4)


@pytest.mark.parametrize("seed", range(10))
def test_a_hands_outcomes_are_worth_what_pokerkit_says_with_other_tables_too(seed):
    luck = Random(seed)
    stacks = [luck.randint(20, 10 ** luck.randint(2, 5)) for _ in range(luck.randint(4, 7))]
    hand, field = hand_of(stacks[:3]), Field(PRIZES, tuple(stacks[3:]))
    won = np.array([[0, 0, 0], [15, -5, -10], [-19, 19, 0]], dtype=float)
    for seat in range(3):
        after = [[*(stacks[:3] + row), *stacks[3:]] for row in won]
        expected = [pokerkit.calculate_icm(PRIZES, each)[seat] for each in after]
        assert worth(hand, field, seat, won) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("stacks", "others", "prizes"),
    [
        ((100, 200, 900), (), (20, 30)),
        ((100, 100, 900), (), (25, 25)),
        ((100, 200, 900), (5,), (0, 20)),
    ],
)
def test_of_two_who_go_out_together_the_larger_stack_is_placed_higher(stacks, others, prizes):
    won = np.array([[-stacks[0], -stacks[1], stacks[0] + stacks[1]]], dtype=float)
    found = [worth(hand_of(stacks), Field(PRIZES, others), seat, won)[0] for seat in (0, 1)]
    assert found == pytest.approx(prizes)
