"""Known cards at a Hold'em table for chips, where no option may choose them."""

from unittest.mock import patch

from engine.cards.deck import NextDeck
from engine.structs import replace

_ACES_FIRST = ("KS", "KH", "AS", "AH", "2C", "7D", "9C", "3S", "JD")


def first_to_act_wins():
    """In every heads-up hand that is dealt while this is entered, or that a test it marks deals."""
    shuffled = NextDeck.deck
    return patch.object(
        NextDeck, "deck", lambda deck, **how: replace(shuffled(deck, **how), top=_ACES_FIRST)
    )
