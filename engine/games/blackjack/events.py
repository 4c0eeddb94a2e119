"""What happens in a round of blackjack. Snapshots and history save these."""

from typing import Literal, Self

from msgspec import Struct, field

from engine.cards.card import Card
from engine.games.rounds.round import Round
from engine.structs import replace

EventKind = Literal[
    "deal", "hit", "stand", "away", "draw", "shuffle", "gather",
    "insure", "decline", "double", "split", "second", "surrender", "peek", "natural", "reveal",
]  # fmt: skip


class Event(Struct, frozen=True, omit_defaults=True):
    kind: EventKind = field(name="deed")
    cards: tuple[Card, ...] = ()  # the whole hand, after the event
    player: int | None = None  # None is the dealer, or Simple's computer
    undealt: int = 0  # cards left in the deck, for a shuffle


class BlackjackRound(Round, frozen=True, kw_only=True):
    """A round that records its events."""

    events: tuple[Event, ...] = ()
    english_events: tuple[str, ...] = ()  # the first release saved sentences in place of `events`

    @property
    def event_count(self) -> int:
        return len(self.english_events) + len(self.events)

    def shuffled_by(self, player: int) -> Self:
        """Repeated shuffles are recorded once, so that they cannot swamp a history."""
        shuffle = Event("shuffle", player=player, undealt=self.deck.remaining)
        events = self.events if self.events[-1:] == (shuffle,) else (*self.events, shuffle)
        return replace(self, deck=self.deck.shuffle(), events=events)
