"""Each all-in Hold'em hand's exact share of the pot, on average. It is quick enough for a move."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import RANKS, SUITS, Card
from engine.games.poker.equity import ANY_FIVE
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers, flush_scores, numbers, value_scores

_VALUES = len(RANKS)


def _before_the_flop(holes: Sequence[Sequence[Card]], dead: Sequence[Card]) -> list[float]:
    """Boards that play alike are counted together, since all 1.7 million take ten times as long.

    Every board is first judged by its values. Those with three of a suit are then put right.
    """
    suits, values = np.divmod(np.array([numbers(hole) for hole in holes]).T[..., None], _VALUES)
    unseen = np.ones((len(SUITS), _VALUES), dtype=np.intp)
    unseen[suits, values] = unseen[np.divmod(numbers(dead), _VALUES)] = 0
    boards, ways = _sets_of_values(FULL_BOARD, unseen.sum(axis=0))
    won = _shares(value_scores((*boards, *values))) @ ways
    for suit, free in enumerate(unseen):
        held = ((suits == suit) << values).sum(axis=0)
        for size in range(3, FULL_BOARD + 1):
            suited = np.array(list(combinations(np.flatnonzero(free), size)), dtype=np.intp)
            suited = suited.reshape(-1, size).T
            others, each = _sets_of_values(FULL_BOARD - size, unseen.sum(axis=0) - free)
            # By player, the board's values in this suit, and its other values.
            plain = value_scores((*suited[..., None], *others, *values[..., None]))
            flushes = flush_scores(held | (1 << suited).sum(axis=0))[..., None]
            won += ((_shares(np.maximum(plain, flushes)) - _shares(plain)) @ each).sum(axis=1)
    chances: list[float] = (won / ways.sum()).tolist()
    return chances


def _shares(scores: NDArray[np.int32]) -> NDArray[np.float64]:
    winners = scores == scores.max(axis=0)
    shares: NDArray[np.float64] = winners / winners.sum(axis=0)
    return shares


def _sets_of_values(size: int, cards: Numbers) -> tuple[Numbers, NDArray[np.float64]]:
    """One in each column, and in how many ways each can be dealt from so many of each value."""
    sets = _every_set(size)
    ways = np.ones(sets.shape[1])
    for at, value in enumerate(sets):
        alike = (sets[:at] == value).sum(axis=0)
        ways = ways * np.maximum(0, cards[value] - alike) / (alike + 1)
    return sets[:, ways > 0], ways[ways > 0]


@cache
def _every_set(size: int) -> Numbers:
    return np.array(list(combinations_with_replacement(range(_VALUES), size)), dtype=np.intp).T


HOLDEM_SCORING = ANY_FIVE._replace(before_the_flop=_before_the_flop)
