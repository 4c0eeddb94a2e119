"""Playing cards, and the ways in which they are written."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NewType

# A rank and a suit letter, such as "AS" or "TH". Snapshots, proofs and JSON use the same text.
Card = NewType("Card", str)

RANKS = "23456789TJQKA"
SUITS = "SHDC"
PACK = tuple(Card(rank + suit) for suit in SUITS for rank in "A23456789TJQK")

FACE_DOWN = "🎴"
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_EMOJI_SELECTOR = "\ufe0f"
_VALUES = {card: RANKS.index(card[0]) + 2 for card in PACK}


def value(card: Card) -> int:
    """The poker value: 2 for a two, up to 14 for an ace."""
    return _VALUES[card]


def rank_label(card: Card) -> str:
    """The rank as a card's corner prints it: "9", "10", "J"."""
    return "10" if card[0] == "T" else card[0]


@lru_cache(maxsize=len(PACK) + 1)
def card_text(card: Card | None) -> str:
    """Emoji text such as "10♥️". None is a card that lies face down."""
    if card is None:
        return FACE_DOWN
    return rank_label(card) + SUIT_SYMBOLS[card[1]] + _EMOJI_SELECTOR


def hand_text(cards: Iterable[Card | None]) -> str:
    return " ".join(map(card_text, cards))
