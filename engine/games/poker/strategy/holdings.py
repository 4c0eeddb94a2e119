"""The 1,326 pairs of hole cards, and what the network is told of them before the flop."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, RANKS, Card
from engine.games.poker.scores import Numbers, bits, numbers

Floats = NDArray[np.floating[Any]]

VALUES = len(RANKS)
_TEN, ACE = RANKS.index("T"), RANKS.index("A")


def _every_holding() -> Numbers:
    one, other = np.triu_indices(len(PACK), 1)
    in_order = one % VALUES >= other % VALUES
    return np.where(in_order, (one, other), (other, one))


HOLDINGS = _every_holding()  # a column each, with the higher card first
EVERY = np.arange(HOLDINGS.shape[1])
BITS = bits(HOLDINGS)
SUITS, (HIGH, LOW) = np.divmod(HOLDINGS, VALUES)
# Each holding's starting hand, in the usual 13 by 13 grid: suited on one side of the diagonal.
CLASS = np.where(SUITS[0] == SUITS[1], HIGH * VALUES + LOW, LOW * VALUES + HIGH)

_NUMBERS = np.zeros((len(PACK), len(PACK)), dtype=np.intp)
_NUMBERS[tuple(HOLDINGS)] = _NUMBERS[tuple(HOLDINGS[::-1])] = EVERY


def holding(hole: Sequence[Card]) -> int:
    one, other = numbers(hole)
    return int(_NUMBERS[one, other])


def possible(seen: Sequence[Card]) -> NDArray[np.bool_]:
    """Which holdings have none of these cards."""
    unseen: NDArray[np.bool_] = BITS & bits(numbers(seen)) == 0
    return unseen


def apart() -> NDArray[np.bool_]:
    """Which two holdings share no card."""
    held = (HOLDINGS[:, :, None] == np.arange(len(PACK))).any(axis=0)
    shared: NDArray[np.bool_] = held[:, HOLDINGS[0]] | held[:, HOLDINGS[1]]
    return ~shared


def in_class() -> Floats:
    """By holding and starting hand: 1 where the holding is that starting hand."""
    members: Floats = np.eye(VALUES * VALUES, dtype=np.float32)[CLASS]
    return members


def _preflop() -> tuple[Floats, Floats]:
    pair, suited, gap = HIGH == LOW, SUITS[0] == SUITS[1], HIGH - LOW
    features = (
        *(HIGH / 4 - 2, LOW / 4 - 1, 2 * pair, pair * HIGH / 6, suited, suited * (HIGH == ACE)),
        *(gap == apart for apart in range(1, 5)),
        *(value == HIGH for value in range(_TEN, ACE + 1)),
        *(value <= LOW for value in (4, *range(_TEN - 1, ACE + 1))),
        (HIGH == ACE) & (LOW < 4),
        suited * (gap < 3),
    )
    # A rough raising range, used only to tell the network how well a board suits such hands.
    worth = 2 * HIGH + LOW + 4 * suited + (gap == 1) + pair * (22 - HIGH / 2)
    return np.array(features, dtype=np.float64).T, 1 / (1 + np.exp((32 - worth) / 1.5))


PREFLOP_FEATURES, TIGHT_RANGE = _preflop()
