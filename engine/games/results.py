"""A round as one player saw it, and how it ended for them."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from engine.cards.deck import Deck
from engine.games.questions import Question, Review
from engine.games.screen import Row, Tone
from engine.text.messages import Text

Outcome = Literal["win", "lose", "push"]
TONES: Mapping[Outcome, Tone] = {"win": Tone.WIN, "lose": Tone.LOSE, "push": Tone.NEUTRAL}


def outcome_of(margin: int) -> Outcome:
    """The outcome for whoever is ahead by `margin`."""
    return "win" if margin > 0 else "lose" if margin < 0 else "push"


class Attachment(Struct, frozen=True):
    filename: str
    text: str


class RoundView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The facts of a round that one viewer may know. Hidden cards are absent.

    History saves the fields, so they can never be renamed. The methods put them into words, and
    are called only to draw. Who won and what was paid are fields too: worked out again after a
    rule is corrected, they would contradict the ledger.
    """

    is_counted: ClassVar[bool] = True  # in statistics. A hand within a tournament is not.
    why_no_proof: ClassVar[Text | None] = None  # for a result that had no deal of its own

    @property
    def is_duel(self) -> bool:
        """Whether one hand played one other, so that both players have the same verdict."""
        return False

    @property
    def tournament_prize(self) -> int | None:
        """None unless this is how a tournament ended for its viewer."""
        return None

    def rows(self) -> tuple[Row, ...]:
        raise NotImplementedError

    def story(self) -> tuple[Text, ...]:
        """Every move so far."""
        return ()

    def status(self) -> Text:
        """While the round goes on: whose turn it is, and what they are asked."""
        raise NotImplementedError

    def verdict(self, player: int) -> Text:
        """Once it is over: a player's result, and the reason for it."""
        raise NotImplementedError

    def seen_places(self) -> tuple[int, ...]:
        """In a game that hides folded cards: where in the deal these cards came, from 1."""
        return ()

    def attachment(self, player: int) -> Attachment | None:
        return None

    def review(self, player: int) -> Question | None:
        """For a game whose decisions can be read from these facts, and so are not saved apart."""
        return None


class Result(Struct, frozen=True, kw_only=True):
    player: int
    outcome: Outcome
    view: RoundView
    net: int | None = None  # chips won or lost, in the games that have them
    review: Review | None = None
    decks: tuple[Deck, ...] = ()  # secret: they leave the bot only as proofs
