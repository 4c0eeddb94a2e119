"""What the network is told of a board, and of each holding on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, Card
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers, numbers, scores
from engine.games.poker.strategy.holdings import (
    HIGH,
    HOLDINGS,
    LOW,
    PREFLOP_FEATURES,
    SUITS,
    TIGHT_RANGE,
    VALUES,
    Floats,
    possible,
)

_POSTFLOP = 24
HOLDING_FEATURES = PREFLOP_FEATURES.shape[1] + _POSTFLOP
BOARD_FEATURES = 20

# A set of values is a bit for each. These tables have an entry for every set.
_SETS = np.arange(1 << VALUES)
_RUNS = np.array([0b1_0000_0000_1111, *(0b11111 << low for low in range(VALUES - 4))])
_MISSING = _RUNS[:, None] & ~_SETS
_FILLERS = np.bitwise_or.reduce(_MISSING * (np.bitwise_count(_MISSING) == 1))
_SHORT_OF_RUN = np.bitwise_count(_MISSING).min(axis=0)
_RUNS_WITHIN_TWO = (np.bitwise_count(_MISSING) <= 2).sum(axis=0)
_HELD_VALUES = 1 << HIGH | 1 << LOW
del _MISSING


class BoardScores(NamedTuple):
    """Every holding on one board, as things stand. Ignore those that use a board card."""

    scores: NDArray[np.int32]
    ordered: NDArray[np.int32]  # the scores of the possible holdings
    tight_below: Floats  # the share of a tight range that comes before each of `ordered`
    blocks: Floats  # by card: how much more than most it is in the best holdings
    tight_strength: float


@lru_cache(maxsize=16)
def rank_holdings(board: tuple[Card, ...]) -> BoardScores:
    scored = scores(numbers(board)[:, None], HOLDINGS[:, :, None])[:, 0]
    (holdings,) = possible(board).nonzero()
    # Sorting the holding's number along with its score settles ties the same way everywhere.
    ordered, order = np.divmod(np.sort(scored[holdings] * 2048 + holdings), 2048)
    tight = TIGHT_RANGE[order].cumsum()
    best = order[ordered.searchsorted(ordered[len(order) * 9 // 10]) :]
    in_best = np.bincount(HOLDINGS[:, best].ravel(), minlength=len(PACK))
    tight_below = np.concatenate(([0], tight / tight[-1]))
    return BoardScores(scored, ordered, tight_below, in_best / len(best), 1 - tight_below.mean())


def board_features(board: tuple[Card, ...]) -> list[float]:
    if not board:
        return [0.0] * BOARD_FEATURES
    suits, values = zip(*(divmod(card, VALUES) for card in numbers(board).tolist()), strict=True)
    ordered, suited = sorted(values), max(map(suits.count, suits))
    present, before = _as_set(values), _as_set(values[:-1])
    later = len(board) > 3  # the turn or river has just come
    return [
        *(ordered[-1] / 4 - 2.5, ordered[-2] / 4 - 1.75, ordered[0] / 4 - 0.5),
        ordered[-1] == VALUES - 1,
        *(len(board) - present.bit_count() > pairs for pairs in (0, 1)),
        max(map(values.count, values)) > 2,
        *(suited > count for count in (1, 2, 3)),
        *(_SHORT_OF_RUN[present] < short for short in (3, 2)),
        _RUNS_WITHIN_TWO[present] / 3,
        10 * (rank_holdings(board).tight_strength - 0.62),
        later * (values[-1] / 4 - 1.5),
        later and values[-1] > max(values[:-1]),
        later and present == before,
        later and suits.count(suits[-1]) > 2,
        later * (_RUNS_WITHIN_TWO[present] - _RUNS_WITHIN_TWO[before]) / 2,
        max(values[:3]) / 4 - 2.5,
    ]


def holding_features(board: tuple[Card, ...], holdings: Numbers) -> Floats:
    """A row for each of `holdings`. Before the flop and after it use different columns."""
    features = np.zeros((len(holdings), HOLDING_FEATURES))
    if board:
        features.T[:_POSTFLOP] = (*_strength_features(board, holdings), *_make_up(board, holdings))
    else:
        features[:, _POSTFLOP:] = PREFLOP_FEATURES[holdings]
    return features


def strengths(board: tuple[Card, ...], holdings: Numbers) -> Floats:
    """About the share of all holdings that each is at least as good as."""
    if not board:
        return np.sort(TIGHT_RANGE).searchsorted(TIGHT_RANGE[holdings], "right") / len(TIGHT_RANGE)
    ranking = rank_holdings(board)
    return ranking.ordered.searchsorted(ranking.scores[holdings], "right") / len(ranking.ordered)


def _strength_features(board: tuple[Card, ...], holdings: Numbers) -> tuple[Floats, ...]:
    ranking = rank_holdings(board)
    ends = ranking.ordered.searchsorted(ranking.scores[holdings] + np.array([[0], [1]]))
    beaten, matched = ends / len(ranking.ordered)
    strength, tight = (beaten + matched) / 2, ranking.tight_below[ends].sum(axis=0) / 2
    return (
        4 * strength - 2,
        3 * strength**4,
        3 * strength**16,
        3 * matched**64,
        np.log(1.002 - matched) / -2 - 0.5,
        4 * tight - 1.5,
        3 * tight**4,
        3 * (matched - beaten),
        6 * ranking.blocks[HOLDINGS[:, holdings]].sum(axis=0) - 0.5,
    )


def _make_up(board: tuple[Card, ...], holdings: Numbers) -> tuple[NDArray[np.generic], ...]:
    """Pairs, overcards, draws and flush blockers."""
    suits, values = zip(*(divmod(card, VALUES) for card in numbers(board).tolist()), strict=True)
    high, low, held_suits = HIGH[holdings], LOW[holdings], SUITS[:, holdings]
    present, to_come = _as_set(values), FULL_BOARD - len(board)
    together = _HELD_VALUES[holdings] | present
    drawing = (_SHORT_OF_RUN[together] > 0) * (to_come > 0)
    fillers = np.bitwise_count(_FILLERS[together] & ~_FILLERS[present]) * drawing
    on_board = np.array([suits.count(suit) for suit in range(4)])[held_suits]
    in_suit = on_board + 1 + (held_suits[0] == held_suits[1])
    flush_draw = (in_suit == 4) * (to_come > 0)
    height = _flush_heights(suits, values)[HOLDINGS[:, holdings]]
    return (
        *(high / 4 - 2, low / 4 - 1, high == low),
        *(present >> high & 1, present >> low & 1, high > max(values), low > max(values)),
        fillers > 0,
        fillers > 1,
        (_RUNS_WITHIN_TWO[together] - _RUNS_WITHIN_TWO[present]) * (to_come / 5),
        flush_draw.any(axis=0),
        (flush_draw * height).max(axis=0),
        (in_suit == 3).any(axis=0) * (to_come == 2),
        ((on_board > 2) * height).max(axis=0),
        (on_board == 2).sum(axis=0) / 2,
    )


def _flush_heights(suits: Sequence[int], values: Sequence[int]) -> Floats:
    """By card: 1.5 for the best of its suit that is not on the board, and less for each lower."""
    unseen = np.ones((4, VALUES))
    unseen[suits, values] = 0
    place = unseen[:, ::-1].cumsum(axis=1)[:, ::-1]
    heights: Floats = 4.5 / (2 + place.ravel())
    return heights


def _as_set(values: Sequence[int]) -> int:
    return sum({1 << value for value in values})
