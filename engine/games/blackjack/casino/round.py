"""A round of Casino blackjack: insurance, the peek, each seat's hands, and then the dealer's."""

from collections.abc import Mapping
from typing import Literal, Self

from engine.cards.card import Card
from engine.cards.deck import Deck
from engine.games.blackjack.casino.seat import CasinoHand, CasinoSeat, is_natural
from engine.games.blackjack.events import BlackjackRound, Event, EventKind
from engine.games.blackjack.moves import DOUBLE, HIT, INSURE, NO_INSURANCE, SPLIT, STAND
from engine.games.blackjack.points import best_total, dealer_hits, pips
from engine.games.game import CardPath
from engine.games.questions import Absence, BlackjackQuestion, Decision, Review
from engine.games.results import Outcome, outcome_of
from engine.games.screen import Choice
from engine.structs import replace

CASINO_PACKS = 6

_ACE, _TEN = 1, 10


class CasinoRound(BlackjackRound, frozen=True, kw_only=True):
    seats: tuple[CasinoSeat, ...]
    dealer: tuple[Card, ...]  # the upcard, the hole card, and any that are drawn
    hits_soft_17: bool = False
    stage: Literal["insurance", "hands", "over"]
    seat_at: int = 0  # whose turn it is; at Insurance, the first who has yet to answer
    hand_at: int = 0

    @classmethod
    def deal(cls, deck: Deck, bets: Mapping[int, int], *, hits_soft_17: bool) -> Self:
        # One card to each seat and then the dealer, and the same again.
        places = len(bets) + 1
        cards, deck = deck.deal(2 * places)
        seats = tuple(
            CasinoSeat(player, bet, (CasinoHand(cards[at::places], bet),))
            for at, (player, bet) in enumerate(bets.items())
        )
        dealer = cards[places - 1 :: places]
        dealt = cls(
            deck=deck, seats=seats, dealer=dealer, hits_soft_17=hits_soft_17, stage="insurance"
        )
        return dealt if pips(dealer[0]) == _ACE else dealt._peek()

    @property
    def seat(self) -> CasinoSeat:
        return self.seats[self.seat_at]

    @property
    def hand(self) -> CasinoHand:
        return self.seat.hands[self.hand_at]

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def actor(self) -> int | None:
        return None if self.stage == "over" else self.seat.player

    def hidden_cards(self, viewer: int | None) -> tuple[CardPath, ...]:
        return () if self.stage == "over" else (("dealer", 1),)

    def seat_of(self, player: int) -> CasinoSeat:
        return self.seats[self.people.index(player)]

    @property
    def undecided(self) -> tuple[int, ...]:
        """Those who have yet to answer Insurance, which they may do in any order."""
        if self.stage != "insurance":
            return ()
        answered = {event.player for event in self.events}
        return tuple(s.player for s in self.seats if not (s.away or s.player in answered))

    def asking(self, player: int) -> Self:
        return replace(self, seat_at=self.people.index(player))

    def moves(self) -> tuple[Choice, ...]:
        if self.stage == "insurance":
            return (INSURE, NO_INSURANCE)
        return self.hand.moves(len(self.seat.hands))

    def cost(self, move: str) -> int:
        """What a move adds to the actor's stake."""
        if move == INSURE.name:
            return self.seat.insurance_cost
        return self.seat.bet if move in (DOUBLE.name, SPLIT.name) else 0

    def play(self, move: str) -> Self:
        hand = self.hand
        match move:
            case INSURE.name | NO_INSURANCE.name:
                insured = self._with_seat(replace(self.seat, insurance=self.cost(move)))
                return insured._record("insure" if move == INSURE.name else "decline")._next_offer()
            case HIT.name:
                played = self._draw_to(hand)._record("hit")
            case STAND.name:
                played = self._with_hands(replace(hand, done=True))._record("stand")
            case DOUBLE.name:
                doubled = replace(hand, stake=2 * hand.stake, done=True)
                played = self._draw_to(doubled)._record("double")
            case SPLIT.name:
                halves = (CasinoHand((card,), hand.stake, split=True) for card in hand.cards)
                played = self._record("split")._with_hands(*halves)
            case _:
                given_up = replace(hand, surrendered=True, done=True)
                played = self._with_hands(given_up)._record("surrender")
        return played._next_decision()

    def auto_stand(self, player: int, why: Absence) -> Self:
        theirs = self.asking(player)
        if player in self.undecided:
            theirs = theirs.with_decision(NO_INSURANCE.name, theirs.moves(), why)
        away = replace(theirs.seat, away=True, timed_out=why == "timeout")
        marked = replace(theirs._with_seat(away), seat_at=self.seat_at)
        if player != self.actor:
            return marked
        return marked._next_offer() if self.stage == "insurance" else marked._next_decision()

    def _next_offer(self) -> Self:
        return self.asking(self.undecided[0]) if self.undecided else self._peek()

    def _peek(self) -> Self:
        if is_natural(self.dealer):
            return replace(self, stage="over", events=(*self.events, Event("natural", self.dealer)))
        peek = (Event("peek"),) if pips(self.dealer[0]) in (_ACE, _TEN) else ()
        return replace(self, stage="hands", seat_at=0, events=self.events + peek)._next_decision()

    def _next_decision(self) -> Self:
        """Go from hand to hand until one needs a decision. After the last, the dealer plays."""
        now = self
        while True:
            if len(now.hand.cards) == 1:
                # A split hand gets its second card when its turn comes; an ace gets no more.
                one_only = pips(now.hand.cards[0]) == _ACE
                now = now._draw_to(replace(now.hand, done=one_only))._record("second")
            if now.hand.moves():
                if not now.seat.away:
                    return now
                why: Absence = "timeout" if now.seat.timed_out else "left"
                now = now.with_decision(STAND.name, now.moves(), why)._record("away")
            if now.hand_at + 1 < len(now.seat.hands):
                now = replace(now, hand_at=now.hand_at + 1)
            elif now.seat_at + 1 < len(now.seats):
                now = replace(now, seat_at=now.seat_at + 1, hand_at=0)
            else:
                return now._play_dealer()

    def _play_dealer(self) -> Self:
        dealer, deck = self.dealer, self.deck
        events = [*self.events, Event("reveal", dealer)]
        if any(hand.is_live for seat in self.seats for hand in seat.hands):
            while dealer_hits(*best_total(dealer), hits_soft_17=self.hits_soft_17):
                card, deck = deck.draw()
                dealer += (card,)
                events.append(Event("draw", dealer))
        return replace(self, dealer=dealer, deck=deck, events=tuple(events), stage="over")

    def _draw_to(self, hand: CasinoHand) -> Self:
        card, deck = self.deck.draw()
        return replace(self._with_hands(replace(hand, cards=(*hand.cards, card))), deck=deck)

    def _with_hands(self, *hands: CasinoHand) -> Self:
        """Put `hands` in the place of the one in play."""
        held, at = self.seat.hands, self.hand_at
        return self._with_seat(replace(self.seat, hands=held[:at] + hands + held[at + 1 :]))

    def _with_seat(self, seat: CasinoSeat) -> Self:
        at = self.seat_at
        return replace(self, seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))

    def _record(self, kind: EventKind) -> Self:
        event = Event(kind, self.hand.cards, self.seat.player)
        return replace(self, events=(*self.events, event))

    def question(self, moves: tuple[Choice, ...]) -> BlackjackQuestion:
        gone = [card for seat in self.seats for hand in seat.hands for card in hand.cards]
        for card in self.hand.cards:
            gone.remove(card)
        return BlackjackQuestion(
            rules="casino",
            hand=self.hand.cards,
            moves=tuple(move.name for move in moves),
            upcard=self.dealer[0],
            gone=tuple(gone),
            hits_soft_17=self.hits_soft_17,
            hands=len(self.seat.hands),
        )

    def with_decision(
        self, move: str, moves: tuple[Choice, ...], absence: Absence | None = None
    ) -> Self:
        """Record the actor's move for their review, unless it was their only legal move."""
        if len(moves) == 1:
            return self
        decisions = (*self.seat.decisions, Decision(self.question(moves), move, absence))
        return self._with_seat(replace(self.seat, decisions=decisions))

    def review(self, player: int) -> Review | None:
        seat = self.seat_of(player)
        return Review(seat.decisions, seat.bet) if seat.decisions else None

    def net(self, player: int) -> int:
        seat = self.seat_of(player)
        return seat.payout(self.dealer).returned - seat.stake

    def outcome(self, player: int) -> Outcome:
        return outcome_of(self.net(player))
