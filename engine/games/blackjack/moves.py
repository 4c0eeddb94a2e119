"""The blackjack buttons, and the wording that the rule sets share."""

from collections.abc import Iterable

from engine.cards.card import Card, full_name
from engine.cards.deck import Deck
from engine.games.blackjack.points import LIMIT
from engine.games.screen import Choice, Style, who

HIT = Choice("hit", "Hit", Style.PRIMARY)
STAND = Choice("stand", "Stand", Style.POSITIVE)
SHUFFLE = Choice("shuffle", "Shuffle", keeps_clock=True)
DOUBLE = Choice("double", "Double")
SPLIT = Choice("split", "Split", line=1)
SURRENDER = Choice("surrender", "Surrender", Style.NEGATIVE, line=1)
INSURE = Choice("insure", "Insurance")
NO_INSURANCE = Choice("decline", "No insurance", Style.PRIMARY)


def named(cards: Iterable[Card]) -> str:
    """Such as "the Jack of Spades and the 2 of Hearts"."""
    return " and ".join(f"the {full_name(card)}" for card in cards)


def total_text(total: int, soft: bool = False) -> str:
    if total > LIMIT:
        return f"{total}, bust"
    return f"soft {total}" if soft and total < LIMIT else str(total)


def told_shuffle(told: tuple[str, ...], player: int, deck: Deck) -> tuple[str, ...]:
    """The story with a Shuffle added. A run of them is told once, so it cannot swamp a history."""
    line = f"{who(player)} shuffles the cards not yet dealt ({deck.remaining})."
    return told if told[-1] == line else (*told, line)
