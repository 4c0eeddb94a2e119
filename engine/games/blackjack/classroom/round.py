"""A round of Classroom blackjack: an ace is always 1, and turns alternate with the dealer's."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.cards.card import Card
from engine.cards.deck import Deck
from engine.games.blackjack.moves import HIT, SHUFFLE, STAND, named, told_shuffle, total_text
from engine.games.blackjack.points import LIMIT, total
from engine.games.game import Outcome
from engine.games.questions import BlackjackQuestion, Decision, Review
from engine.games.rounds.round import Round, outcome_of
from engine.games.screen import Choice, Row, who


class Hand(Struct, frozen=True, omit_defaults=True):
    player: int  # who decides for it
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


class ClassroomRound(Round, frozen=True, kw_only=True):
    hands: tuple[Hand, ...]  # in seat order, and then the dealer's
    at: int = 0  # the hand whose turn it is
    told: tuple[str, ...] = ()
    spent: Deck | None = None  # the deck that ran out during this round
    decisions: tuple[tuple[int, Decision], ...] = ()  # each with the player who made it

    @property
    def seats(self) -> tuple[Hand, ...]:
        return self.hands[:-1]

    @property
    def dealer(self) -> Hand:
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
            told = told_shuffle(self.told, self.hands[self.at].player, self.deck)
            return replace(self, deck=self.deck.shuffle(), told=told)
        decision = self.hands[self.at].player, Decision(self.question(self.moves()), move)
        decided = replace(self, decisions=(*self.decisions, decision))
        return (
            decided._hit() if move == HIT.name else decided._stand(self.at, "stands")._pass_turn()
        )

    def _hit(self) -> Self:
        drawn = self.give(self.at)
        hand = drawn.hands[self.at]
        ending = ", which stands" if hand.total == LIMIT else ""
        line = f"hits and draws {named(hand.cards[-1:])}: {total_text(hand.total)}{ending}."
        return drawn._tell(self.at, line)._pass_turn()

    def give(self, at: int) -> Self:
        card, deck = self.deck.draw()
        hand = replace(self.hands[at], cards=(*self.hands[at].cards, card))
        return replace(self._with(at, hand), deck=deck)

    def tell_deal(self, at: int) -> Self:
        hand = self.hands[at]
        return self._tell(at, f"is dealt {named(hand.cards)}: {hand.total}.")

    def gathered(self, deck: Deck) -> Self:
        """Go on with `deck`, made of the cards not in play, now that the old one has run out."""
        line = "The deck has run out: the cards not in play are gathered and shuffled."
        spent = self.deck if self.in_play else None
        return replace(self, deck=deck, spent=spent, told=(*self.told, line))

    def idle(self) -> Self:
        """Stand only the hand whose turn it is."""
        return self._stand(self.at, "is away and stands")._pass_turn()

    def auto_stand(self, player: int) -> Self:
        stood = self
        for at, hand in enumerate(self.hands):
            if hand.player == player and not hand.done:
                stood = stood._stand(at, "is away and stands")
        return stood._pass_turn() if stood.hands[self.at].done else stood

    def outcome(self, player: int) -> Outcome:
        if seat := self._seat(player):
            return outcome_of(self._score(seat))
        return outcome_of(-sum(map(self._score, self.seats)))

    def _score(self, seat: Hand) -> int:
        """1 if the seat beats the dealer, -1 if it loses and 0 for a push."""
        if seat.bust or self.dealer.bust:
            return -1 if seat.bust else 1
        return (seat.total > self.dealer.total) - (seat.total < self.dealer.total)

    def _pass_turn(self) -> Self:
        order = (*range(self.at + 1, len(self.hands)), *range(self.at + 1))
        return replace(self, at=next((at for at in order if not self.hands[at].done), self.at))

    def _stand(self, at: int, verb: str) -> Self:
        hand = self.hands[at]
        return self._with(at, replace(hand, stood=True))._tell(at, f"{verb} on {hand.total}.")

    def _with(self, at: int, hand: Hand) -> Self:
        return replace(self, hands=(*self.hands[:at], hand, *self.hands[at + 1 :]))

    def _seat(self, player: int) -> Hand | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def _tell(self, at: int, deed: str) -> Self:
        subject = who(self.hands[at].player) if at < len(self.seats) else "The dealer"
        return replace(self, told=(*self.told, f"{subject} {deed}"))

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

    def rows(self) -> tuple[Row, ...]:
        dealer = "Dealer" if len(self.people) == 1 else f"Dealer ({who(self.dealer.player)})"
        labels = (*(who(seat.player) for seat in self.seats), dealer)
        playing = self.actor is not None
        return tuple(
            Row(
                label,
                hand.cards,
                total_text(hand.total) + (", stands" if playing and hand.stood else ""),
                active=playing and at == self.at,
            )
            for at, (label, hand) in enumerate(zip(labels, self.hands, strict=True))
        )

    def story(self) -> tuple[str, ...]:
        return self.told

    def status(self) -> str:
        hand = self.hands[self.at]
        if self.at < len(self.seats):
            return f"**{who(hand.player)}** has {hand.total}. Hit or stand?"
        return f"**The dealer** has {hand.total}. {who(hand.player)}, does it hit or stand?"

    def verdict(self, player: int) -> str:
        if seat := self._seat(player):
            return self._seat_verdict(seat)
        if len(self.seats) == 1:
            return self._seat_verdict(self.seats[0])
        scores = [self._score(seat) for seat in self.seats]
        won, lost, tied = scores.count(-1), scores.count(1), scores.count(0)
        return f"**{who(player)}**, as dealer: {won} won, {lost} lost, {tied} pushed."

    def _seat_verdict(self, seat: Hand) -> str:
        if seat.bust:
            why = f"bust with {seat.total}"
        elif self.dealer.bust:
            why = f"the dealer is bust with {self.dealer.total}"
        else:
            why = f"{seat.total} against the dealer's {self.dealer.total}"
        verb = {1: "wins", 0: "pushes", -1: "loses"}[self._score(seat)]
        return f"**{who(seat.player)} {verb}**: {why}."
