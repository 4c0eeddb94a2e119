"""The rules of a round of Simple blackjack."""

from typing import Self

from engine.cards.card import Card
from engine.cards.deck import Deck
from engine.games.blackjack.events import BlackjackRound, Event, EventKind
from engine.games.blackjack.moves import HIT, SHUFFLE, STAND
from engine.games.blackjack.points import DEALER_STANDS, LIMIT, total
from engine.games.game import HOST
from engine.games.questions import Absence, BlackjackQuestion, Decision, Review
from engine.games.results import Outcome
from engine.games.screen import Choice
from engine.structs import replace


def simple_total(cards: tuple[Card, ...]) -> int:
    return total(cards, ace=11)


def legal_moves(hand: tuple[Card, ...]) -> tuple[Choice, ...]:
    """No moves at 21, which stands automatically, or after a bust."""
    return (HIT, STAND) if simple_total(hand) < LIMIT else ()


def outcome_against(hand: tuple[Card, ...], computer: tuple[Card, ...]) -> Outcome:
    own, computers = simple_total(hand), simple_total(computer)
    if own > LIMIT:
        return "lose"
    return "win" if computers > LIMIT or own >= computers else "lose"


class SimpleRound(BlackjackRound, frozen=True, kw_only=True):
    hand: tuple[Card, ...]
    computer: tuple[Card, ...] = ()  # dealt only after the player stands
    decisions: tuple[Decision, ...] = ()

    @classmethod
    def deal(cls, deck: Deck) -> Self:
        hand, deck = deck.deal(2)
        return cls(deck=deck, hand=hand, events=(Event("deal", hand, HOST),))

    @property
    def people(self) -> tuple[int, ...]:
        return (HOST,)

    @property
    def actor(self) -> int | None:
        # A dealt 21 wins at once, and a bust loses at once: the computer plays for neither.
        return HOST if not self.computer and legal_moves(self.hand) else None

    def moves(self) -> tuple[Choice, ...]:
        return (*legal_moves(self.hand), SHUFFLE)

    def play(self, move: str) -> Self:
        if move == SHUFFLE.name:
            return self.shuffled_by(HOST)
        decided = self._with_decision(move)
        return decided._hit() if move == HIT.name else decided._stand("stand")

    def auto_stand(self, player: int, why: Absence) -> Self:
        return self._with_decision(STAND.name, why)._stand("away")

    def outcome(self, player: int) -> Outcome:
        return outcome_against(self.hand, self.computer)

    def question(self, moves: tuple[Choice, ...]) -> BlackjackQuestion:
        names = tuple(move.name for move in moves if move is not SHUFFLE)
        return BlackjackQuestion(rules="simple", hand=self.hand, moves=names)

    def review(self, player: int) -> Review | None:
        return Review(self.decisions) if self.decisions else None

    def _with_decision(self, move: str, absence: Absence | None = None) -> Self:
        decision = Decision(self.question(self.moves()), move, absence)
        return replace(self, decisions=(*self.decisions, decision))

    def _hit(self) -> Self:
        card, deck = self.deck.draw()
        hand = (*self.hand, card)
        drawn = replace(self, deck=deck, hand=hand, events=(*self.events, Event("hit", hand, HOST)))
        return drawn._stand("stand") if simple_total(hand) == LIMIT else drawn

    def _stand(self, kind: EventKind) -> Self:
        computer, deck = self.deck.deal(2)
        events = [*self.events, Event(kind, self.hand, HOST), Event("deal", computer)]
        while simple_total(computer) < DEALER_STANDS:
            card, deck = deck.draw()
            computer += (card,)
            events.append(Event("draw", computer))
        return replace(self, deck=deck, computer=computer, events=tuple(events))
