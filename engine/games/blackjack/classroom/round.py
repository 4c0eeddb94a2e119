"""A round of Classroom blackjack: an ace is always 1, and turns alternate with the dealer's."""

from typing import Self

from msgspec import Struct

from engine.cards.card import Card
from engine.cards.deck import Deck
from engine.games.blackjack.events import BlackjackRound, Event, EventKind
from engine.games.blackjack.moves import HIT, SHUFFLE, STAND
from engine.games.blackjack.points import LIMIT, total
from engine.games.questions import Absence, BlackjackQuestion, Decision, Review
from engine.games.results import Outcome, outcome_of
from engine.games.screen import Choice
from engine.structs import replace


class ClassroomHand(Struct, frozen=True, omit_defaults=True):
    player: int  # who plays this hand
    cards: tuple[Card, ...] = ()
    stood: bool = False

    @property
    def total(self) -> int:
        return total(self.cards, ace=1)

    @property
    def bust(self) -> bool:
        return self.total > LIMIT

    @property
    def done(self) -> bool:
        return self.stood or self.total >= LIMIT

    def score(self, dealer: Self) -> int:
        """1 if this hand beats the dealer's, -1 if it loses and 0 for a push."""
        if self.bust or dealer.bust:
            return -1 if self.bust else 1
        return (self.total > dealer.total) - (self.total < dealer.total)


class ClassroomRound(BlackjackRound, frozen=True, kw_only=True):
    hands: tuple[ClassroomHand, ...]  # in seat order, and then the dealer's
    at: int = 0  # index of the hand to act
    spent: Deck | None = None  # the deck that ran out during this round
    decisions: tuple[tuple[int, Decision], ...] = ()  # each with the player who made it

    @property
    def seats(self) -> tuple[ClassroomHand, ...]:
        return self.hands[:-1]

    @property
    def dealer(self) -> ClassroomHand:
        return self.hands[-1]

    @property
    def in_play(self) -> tuple[Card, ...]:
        return tuple(card for hand in self.hands for card in hand.cards)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(hand.player for hand in self.hands))

    @property
    def decks(self) -> tuple[Deck, ...]:
        return (self.deck,) if self.spent is None else (self.spent, self.deck)

    @property
    def actor(self) -> int | None:
        over = (
            self.dealer.bust
            or all(seat.bust for seat in self.seats)
            or all(hand.done for hand in self.hands)
        )
        return None if over else self.hands[self.at].player

    def moves(self) -> tuple[Choice, ...]:
        return (HIT, STAND, SHUFFLE)

    def play(self, move: str) -> Self:
        if move == SHUFFLE.name:
            return self.shuffled_by(self.hands[self.at].player)
        decided = self._with_decision(self.at, move)
        if move == HIT.name:
            return decided.give(self.at).record(self.at, "hit")._pass_turn()
        return decided._stand(self.at, "stand")._pass_turn()

    def give(self, at: int) -> Self:
        card, deck = self.deck.draw()
        hand = replace(self.hands[at], cards=(*self.hands[at].cards, card))
        return replace(self._with(at, hand), deck=deck)

    def record(self, at: int, kind: EventKind) -> Self:
        hand = self.hands[at]
        event = Event(kind, hand.cards, hand.player if at < len(self.seats) else None)
        return replace(self, events=(*self.events, event))

    def gathered(self, deck: Deck) -> Self:
        """Go on with `deck`, made of the cards not in play, now that the old one has run out."""
        spent = self.deck if self.in_play else None
        return replace(self, deck=deck, spent=spent, events=(*self.events, Event("gather")))

    def auto_stand_turn(self) -> Self:
        """Stand only the hand whose turn it is."""
        return self._stand_for(self.at, "timeout")._pass_turn()

    def auto_stand(self, player: int, why: Absence) -> Self:
        stood = self
        for at, hand in enumerate(self.hands):
            if hand.player == player and not hand.done:
                stood = stood._stand_for(at, why)
        return stood._pass_turn() if stood.hands[self.at].done else stood

    def outcome(self, player: int) -> Outcome:
        for seat in self.seats:
            if seat.player == player:
                return outcome_of(seat.score(self.dealer))
        return outcome_of(-sum(seat.score(self.dealer) for seat in self.seats))

    def _pass_turn(self) -> Self:
        order = (*range(self.at + 1, len(self.hands)), *range(self.at + 1))
        return replace(self, at=next((at for at in order if not self.hands[at].done), self.at))

    def _with_decision(self, at: int, move: str, absence: Absence | None = None) -> Self:
        decision = Decision(replace(self, at=at).question(self.moves()), move, absence)
        return replace(self, decisions=(*self.decisions, (self.hands[at].player, decision)))

    def _stand_for(self, at: int, why: Absence) -> Self:
        return self._with_decision(at, STAND.name, why)._stand(at, "away")

    def _stand(self, at: int, kind: EventKind) -> Self:
        return self._with(at, replace(self.hands[at], stood=True)).record(at, kind)

    def _with(self, at: int, hand: ClassroomHand) -> Self:
        return replace(self, hands=(*self.hands[:at], hand, *self.hands[at + 1 :]))

    def question(self, moves: tuple[Choice, ...]) -> BlackjackQuestion:
        hand = self.hands[self.at].cards
        # An empty deck is gathered before the next card, which brings the discards back.
        seen = self.deck.without + self.deck.dealt if self.deck.remaining else self.in_play
        gone = tuple(card for card in seen if card not in hand)
        return BlackjackQuestion(
            rules="classroom", hand=hand, moves=(HIT.name, STAND.name), gone=gone
        )

    def review(self, player: int) -> Review | None:
        own = tuple(decision for decider, decision in self.decisions if decider == player)
        return Review(own) if own else None
