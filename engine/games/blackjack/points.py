"""What blackjack cards count, and when a dealer draws."""

from collections.abc import Iterable
from typing import Literal

from engine.cards.card import PACK, Card

LIMIT = 21
DEALER_STANDS = 17

_PIPS = {card: min("A23456789TJQK".index(card[0]) + 1, 10) for card in PACK}
_POINTS = {ace: {c: ace if c[0] == "A" else _PIPS[c] for c in PACK} for ace in (1, 11)}


def pips(card: Card) -> int:
    """1 for an ace, 10 for a court card, and otherwise the card's number."""
    return _PIPS[card]


def total(cards: Iterable[Card], ace: Literal[1, 11]) -> int:
    """The total where an ace has one fixed value."""
    return sum(map(_POINTS[ace].__getitem__, cards))


def best_total(cards: Iterable[Card]) -> tuple[int, bool]:
    """The total where an ace is 1 or 11, and whether it is soft: an ace counts 11 in it."""
    counts = [_PIPS[card] for card in cards]
    hard = sum(counts)
    if 1 in counts and hard + 10 <= LIMIT:
        return hard + 10, True
    return hard, False


def dealer_hits(total: int, soft: bool, *, hits_soft_17: bool) -> bool:
    return total < DEALER_STANDS or (total == DEALER_STANDS and soft and hits_soft_17)
