"""What the coach is told. A question holds only what its asker can see, so no hint can leak.

History stores blackjack's decisions, so these fields are a saved format.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from engine.cards.card import Card

# Why the bot moved for a player.
Absence = Literal["timeout", "left"]


class Question(Struct, frozen=True):
    """Asks for a hint or a review."""

    outlasts_turn: ClassVar[bool] = False  # its answer stays true when the table moves on


class BlackjackQuestion(Question, frozen=True, kw_only=True, omit_defaults=True):
    rules: Literal["simple", "classroom", "casino"]
    hand: tuple[Card, ...]
    moves: tuple[str, ...]  # of hit, stand, double, split, surrender, insure, decline
    upcard: Card | None = None
    gone: tuple[Card, ...] = ()  # every other card seen to have left the deck
    hits_soft_17: bool = False
    hands: int = 1  # how many hands this seat has after its splits so far


class Decision(Struct, frozen=True, omit_defaults=True):
    question: BlackjackQuestion
    move: str
    absence: Absence | None = None  # None where the player chose the move

    @property
    def graded(self) -> bool:
        """A person plays Classroom's dealer, so no move there is the best."""
        had_a_choice = self.absence is None and len(self.question.moves) > 1
        return had_a_choice and self.question.rules != "classroom"


class Review(Question, frozen=True):
    """One player's decisions in a finished blackjack round."""

    decisions: tuple[Decision, ...]
    bet: int = 0

    @property
    def graded(self) -> bool:
        return any(decision.graded for decision in self.decisions)
