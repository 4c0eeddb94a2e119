from random import Random

import pytest
from pokerkit import calculate_icm

from engine.games.poker.tournament.prizes import icm, prizes


@pytest.mark.parametrize(
    ("fewest", "most", "shares"),
    [
        (2, 4, [1000]),
        (5, 6, [650, 350]),
        (7, 17, [500, 300, 200]),
        (18, 27, [400, 300, 200, 100]),
        (28, 45, [370, 220, 150, 110, 80, 70]),
        (46, 200, [300, 200, 120, 100, 80, 65, 55, 45, 35]),
    ],
)
def test_the_entries_decide_the_shares(fewest, most, shares):
    assert prizes(1000, fewest, 64) == prizes(1000, most, 64) == shares


def test_prizes_are_rounded_down_and_the_rest_goes_to_first():
    assert prizes(777, 7, 7) == [389, 233, 155]


def test_a_place_that_no_player_can_take_goes_to_first():
    assert prizes(1000, 7, 2) == [700, 300]


def test_icm_agrees_with_pokerkit_to_the_chip():
    assert icm([50, 30, 20], [50_000, 30_000, 20_000]) == [38_393, 32_750, 28_857]
    luck = Random(1)
    for _ in range(30):
        stacks = [
            luck.choice((1, 100, 10**6)) * luck.randint(1, 60) for _ in range(luck.randint(2, 7))
        ]
        paid = [30_000_000, 20_000_000, 7_000_001][: len(stacks)]
        shares = icm(stacks, paid)
        assert sum(shares) == sum(paid)
        assert shares == pytest.approx(list(calculate_icm(paid, stacks)), abs=len(stacks))


def test_icm_shares_equally_among_64_equal_stacks():
    assert icm([2_000] * 64, prizes(6_400, 64, 64)) == [100] * 64
