"""Quick, rough measures of a hand for the Easy computers. Hints come from the coach."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

from engine.cards.card import PACK, Card, value
from engine.games.poker.ranking import (
    CARD_BITS,
    CATEGORIES,
    Rank,
    best_rank,
    card_bits,
    rank_of_bits,
)

_STRAIGHT = CATEGORIES.index("straight")
_RUNS = [{14 if v == 1 else v for v in range(low, low + 5)} for low in range(1, 11)]


def opening_equity(hole: Sequence[Card]) -> float:
    """The share of pots that two cards win against one random hand, to a few points."""
    high, low = sorted(map(value, hole), reverse=True)
    if high == low:
        return 0.51 + 0.029 * (high - 2)
    with_a_two = max(0.33, 0.345 + 0.027 * (high - 7))
    kicker = (low - 2) * (0.0105 + 0.001 * (14 - high))
    return with_a_two + kicker + 0.03 * (hole[0][1] == hole[1][1])


def standing(hole: Sequence[Card], board: Sequence[Card]) -> tuple[float, float]:
    """The share of other holdings that this one beats now, and that it beats or ties."""
    ours = best_rank((*hole, *board))
    sample = _holdings(tuple(board))
    theirs = [rank for one, other, rank in sample if one not in hole and other not in hole]
    beaten = sum(rank < ours for rank in theirs)
    return beaten / len(theirs), (beaten + theirs.count(ours)) / len(theirs)


def draw_outs(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """How many cards would complete a straight or flush that uses a hole card."""
    cards = (*hole, *board)
    if len(board) == 5 or best_rank(cards).strength >= _STRAIGHT:
        return 0
    suits = [card[1] for card in cards]
    flush = any(suits.count(card[1]) == 4 for card in hole)
    straights = len(_straight_fillers(cards) - _straight_fillers(board))
    return 9 + 3 * straights if flush else 4 * straights


@lru_cache(maxsize=256)
def _holdings(board: tuple[Card, ...]) -> list[tuple[Card, Card, Rank]]:
    """A ranked sample of holdings. It depends on the board alone, so every computer shares it."""
    noise = hashlib.shake_128("".join(board).encode()).digest(len(PACK))
    circle = [card for _, card in sorted(zip(noise, PACK, strict=True)) if card not in board]
    # Pairing each card with its neighbour uses all equally, which lowers the sampling error.
    pairs = ((card, circle[at - 1]) for at, card in enumerate(circle))
    shared = card_bits(board)
    return [(a, b, rank_of_bits(shared | CARD_BITS[a] | CARD_BITS[b])) for a, b in pairs]


def _straight_fillers(cards: Sequence[Card]) -> set[int]:
    values = set(map(value, cards))
    return {missing.pop() for run in _RUNS if len(missing := run - values) == 1}
