"""The rules of one round, from the deal to the result. `RoundGame` puts a table around it."""

from typing import Self

from msgspec import Struct

from engine.cards.deck import Deck
from engine.games.game import CardPath
from engine.games.questions import Absence, Question, Review
from engine.games.results import Outcome
from engine.games.screen import Choice


class Round(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Its fields are part of a game's snapshot."""

    deck: Deck

    @property
    def people(self) -> tuple[int, ...]:
        """Everyone who was dealt in, once each, the first seat first."""
        raise NotImplementedError

    @property
    def actor(self) -> int | None:
        """Who must decide, or None once the round is over."""
        raise NotImplementedError

    @property
    def decks(self) -> tuple[Deck, ...]:
        """Every deck that gave this round a card."""
        return (self.deck,)

    def hidden_cards(self, viewer: int | None) -> tuple[CardPath, ...]:
        """As `Game.hidden_cards`, but starting from the round."""
        return ()

    # For a round in play. One that ends on the deal, as in Showdown, needs none of these.

    @property
    def event_count(self) -> int:
        raise NotImplementedError

    def moves(self) -> tuple[Choice, ...]:
        raise NotImplementedError

    def play(self, move: str) -> Self:
        """Make one of `moves`, and go on until a person must decide."""
        raise NotImplementedError

    def auto_stand(self, player: int, why: Absence) -> Self:
        """Stand every hand of a player who has timed out or left."""
        raise NotImplementedError

    def question(self, moves: tuple[Choice, ...]) -> Question:
        """What the actor can see, for the coach."""
        raise NotImplementedError

    # For a finished round.

    def outcome(self, player: int) -> Outcome:
        raise NotImplementedError

    def net(self, player: int) -> int | None:
        return None

    def review(self, player: int) -> Review | None:
        return None
