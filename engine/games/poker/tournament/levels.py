"""The blind levels, and how long a tournament takes."""

from bisect import bisect_right
from collections.abc import Mapping
from math import log2
from typing import Literal, NamedTuple

from engine.text.messages import Text, msg_for

SpeedName = Literal["turbo", "normal", "slow"]

FIRST_ANTE_LEVEL = 5
_STARTING_BIG_BLINDS = 100
_BIG_BLINDS = (
    4,
    6,
    8,
    10,
    14,
    *(n * 10**e for e in range(12) for n in (20, 30, 40, 60, 80, 100, 150)),
)


class Speed(NamedTuple):
    title: Text
    level_seconds: int
    turn_seconds: int  # at most
    minutes: tuple[int, int, int]  # that it lasts with 2, 8 and 32 players


# The minutes are those that benchmarks/tournaments/length.py measures.
SPEEDS: Mapping[SpeedName, Speed] = {
    "turbo": Speed(msg_for("speed", "Turbo"), 105, 20, (8, 19, 27)),
    "normal": Speed(msg_for("speed", "Normal"), 330, 30, (15, 46, 73)),
    "slow": Speed(msg_for("speed", "Slow"), 900, 45, (18, 94, 149)),
}


class Blinds(NamedTuple):
    small: int
    big: int
    ante: int  # which the big blind pays for the table


def blinds_at(level: int, stack: int) -> Blinds:
    """Levels count from 1. `stack` is what each player starts with."""
    first = bisect_right(_BIG_BLINDS, stack / _STARTING_BIG_BLINDS) - 1
    big = _BIG_BLINDS[min(first + level - 1, len(_BIG_BLINDS) - 1)]
    return Blinds(big // 2, big, big if level >= FIRST_ANTE_LEVEL else 0)


def expected_minutes(speed: Speed, players: int) -> int:
    """To the nearest five. Each doubling of the players adds about as long as the last did."""
    two, eight, thirty_two = speed.minutes
    a_doubling = (eight - two if players < 8 else thirty_two - eight) / 2
    return 5 * round((eight + a_doubling * log2(max(players, 2) / 8)) / 5)
