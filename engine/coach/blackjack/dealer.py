"""The dealer's chance of each final total, for thousands of shoes at once.

The sets of cards that a dealer can draw, and the number of orders in which each can come, do not
depend on the shoe. They are listed once. A set's chance is then that of a set one card shorter,
times one factor, and NumPy does that multiplication for every shoe together.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.blackjack.position import ACE, PIPS, Dealer, points
from engine.games.blackjack.points import DEALER_STANDS, LIMIT, dealer_hits

FINAL_TOTALS = range(DEALER_STANDS, LIMIT + 1)
_MOST_CARDS = 17
# Small enough to stay in the processor's cache, and for BLAS not to wake threads of its own.
_SHOES_AT_ONCE = 96


class _Level(NamedTuple):
    """The sets of one size that are not bust."""

    shorter: NDArray[np.intp]  # where each is in the level before, less its last card
    last_card: NDArray[np.intp]  # its kind times _MOST_CARDS, plus how many like it came before
    orders: NDArray[np.float64]  # by final total, how many orders of drawing end on each set


def final_totals(dealer: Dealer, shoes: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each row of `shoes`, the chance of each of FINAL_TOTALS. A natural counts as none."""
    levels = _levels(dealer)
    batches = range(0, len(shoes), _SHOES_AT_ONCE)
    return np.vstack([_weigh(levels, shoes[at : at + _SHOES_AT_ONCE]) for at in batches])


def _weigh(levels: tuple[_Level, ...], shoes: NDArray[np.float64]) -> NDArray[np.float64]:
    # A count can go below zero only after a factor of zero, so none needs clipping.
    cards_left = (shoes.T[:, None] - np.arange(_MOST_CARDS)[:, None]).reshape(-1, len(shoes))
    deals = np.cumprod(shoes.sum(axis=1) - np.arange(len(levels))[:, None], axis=0)
    ways = np.ones((1, len(shoes)))
    chances = np.zeros((len(FINAL_TOTALS), len(shoes)))
    for level, all_ways in zip(levels, deals, strict=True):
        ways = ways[level.shorter]
        ways *= cards_left[level.last_card]
        chances += level.orders @ ways / all_ways
    return chances.T


@cache  # there are 21 dealers, of under 0.1 MB each
def _levels(dealer: Dealer) -> tuple[_Level, ...]:
    levels = []
    drawing: list[tuple[int, tuple[int, ...], int]] = [(0, (), 1)]  # row, cards, orders
    worth = {pips: points(pips, fixed_ace=dealer.fixed_ace) for pips in PIPS}
    while drawing:
        orders: Counter[tuple[int, ...]] = Counter()
        links = {}
        for row, cards, ways in drawing:
            room = LIMIT - dealer.upcard - sum(map(worth.__getitem__, cards))
            for pips in PIPS:
                if worth[pips] <= room:
                    longer = tuple(sorted((*cards, pips)))
                    orders[longer] += ways
                    links[longer] = (row, (pips - 1) * _MOST_CARDS + cards.count(pips))
        drawing = []
        endings = np.zeros((len(FINAL_TOTALS), len(links)))
        for row, (cards, ways) in enumerate(orders.items()):
            total, soft = _total(dealer, cards)
            if dealer_hits(total, soft, hits_soft_17=dealer.hits_soft_17):
                drawing.append((row, cards, ways))
            elif not (total == LIMIT and len(cards) == 1):
                endings[FINAL_TOTALS.index(total), row] = ways
        shorter, last_card = np.array(list(links.values())).T
        levels.append(_Level(shorter, last_card, endings))
    return tuple(levels)


def _total(dealer: Dealer, drawn: tuple[int, ...]) -> tuple[int, bool]:
    """The dealer's total, and whether it is soft."""
    cards = (dealer.upcard, *drawn)
    total = sum(cards)
    if dealer.fixed_ace:
        return total + 10 * cards.count(ACE), False
    soft = ACE in cards and total + 10 <= LIMIT
    return total + 10 * soft, soft
