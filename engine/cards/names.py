"""Cards and their values in words."""

from collections.abc import Iterable

from engine.cards.card import PACK, Card, value
from engine.text.messages import Number, Text, all_of, msg, msg_for

_SUITS = {
    "S": msg_for("suit", "Spades"),
    "H": msg_for("suit", "Hearts"),
    "D": msg_for("suit", "Diamonds"),
    "C": msg_for("suit", "Clubs"),
}
_COURTS = {
    11: msg_for("card value", "Jack"),
    12: msg_for("card value", "Queen"),
    13: msg_for("card value", "King"),
    14: msg_for("card value", "Ace"),
}
# A message each, since the article depends on the card in many languages.
_COURT_CARDS = {
    11: msg("the Jack of {suit}"),
    12: msg("the Queen of {suit}"),
    13: msg("the King of {suit}"),
    14: msg("the Ace of {suit}"),
}
_NUMBER_CARD = msg("the {number} of {suit}")
_NAMES = {
    card: _COURT_CARDS[value(card)].fill(suit=_SUITS[card[1]])
    if value(card) in _COURT_CARDS
    else _NUMBER_CARD.fill(number=value(card), suit=_SUITS[card[1]])
    for card in PACK
}


def value_name(value: int) -> Text:
    """A poker value as it is spoken: "9", "10", "Jack"."""
    return _COURTS.get(value) or Number(value)


def suit_name(card: Card) -> Text:
    return _SUITS[card[1]]


def card_name(card: Card) -> Text:
    """Such as "the Jack of Spades"."""
    return _NAMES[card]


def card_names(cards: Iterable[Card]) -> Text:
    return all_of(map(card_name, cards))
