"""One round, from the deal to the result. `RoundGame` puts a table around it."""

from typing import Self

from msgspec import Struct

from engine.cards.deck import Deck
from engine.games.game import Outcome, Result
from engine.games.questions import Question, Review
from engine.games.screen import Choice, Row


class Round(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Its fields are part of a game's snapshot, so they can never be renamed either."""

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

    def rows(self) -> tuple[Row, ...]:
        raise NotImplementedError

    def story(self) -> tuple[str, ...]:
        """Every move so far, in words."""
        return ()

    # While somebody must decide. A round that ends on the deal needs none of these.

    def moves(self) -> tuple[Choice, ...]:
        raise NotImplementedError

    def play(self, move: str) -> Self:
        """Make one of `moves`, and go on until a person must decide."""
        raise NotImplementedError

    def auto_stand(self, player: int) -> Self:
        """Stand every hand of a player who has idled or left."""
        raise NotImplementedError

    def status(self) -> str:
        """Whose turn it is, and what they are asked."""
        raise NotImplementedError

    def question(self, moves: tuple[Choice, ...]) -> Question:
        """What the actor can see, for the coach."""
        raise NotImplementedError

    # Once it is over.

    def outcome(self, player: int) -> Outcome:
        raise NotImplementedError

    def verdict(self, player: int) -> str:
        """A player's result and the reason for it."""
        raise NotImplementedError

    def net(self, player: int) -> int | None:
        return None

    def review(self, player: int) -> Review | None:
        return None

    def verdicts(self) -> tuple[str, ...]:
        """Each different verdict: two people who played each other share one."""
        return tuple(dict.fromkeys(map(self.verdict, self.people)))

    def result(self, player: int) -> Result:
        return Result(
            player=player,
            outcome=self.outcome(player),
            rows=self.rows(),
            moves=self.story(),
            verdict=self.verdict(player),
            net=self.net(player),
            review=self.review(player),
            decks=self.decks,
        )


def outcome_of(margin: int) -> Outcome:
    """The outcome for whoever is ahead by `margin`."""
    return "win" if margin > 0 else "lose" if margin < 0 else "push"
