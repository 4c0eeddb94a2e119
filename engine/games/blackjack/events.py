"""What happens in a round of blackjack. Snapshots and history save these."""

from typing import Literal

from msgspec import Struct, field

from engine.cards.card import Card
from engine.cards.deck import Deck

EventKind = Literal[
    "deal", "hit", "stand", "away", "draw", "shuffle", "gather",
    "insure", "decline", "double", "split", "second", "surrender", "peek", "natural", "reveal",
]  # fmt: skip


class Event(Struct, frozen=True, omit_defaults=True):
    kind: EventKind = field(name="deed")
    cards: tuple[Card, ...] = ()  # the hand as the event left it
    player: int | None = None  # None is the dealer, or Simple's computer
    undealt: int = 0  # at a shuffle


def with_shuffle(events: tuple[Event, ...], player: int, deck: Deck) -> tuple[Event, ...]:
    """A run of shuffles is kept as one, so that it cannot swamp a history."""
    shuffle = Event("shuffle", player=player, undealt=deck.remaining)
    return events if events[-1:] == (shuffle,) else (*events, shuffle)
