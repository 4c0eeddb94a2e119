"""A round of Casino blackjack as players see it. The hole card is absent until it is over."""

from collections.abc import Mapping

from engine.cards.card import Card
from engine.games.blackjack import wording
from engine.games.blackjack.casino.seat import (
    CasinoHand,
    CasinoSeat,
    HandResult,
    SeatPayout,
    is_natural,
)
from engine.games.blackjack.events import Event, EventKind
from engine.games.blackjack.points import LIMIT, best_total
from engine.games.results import RoundView, outcome_of
from engine.games.screen import Row, who
from engine.text.messages import Message, Text, joined, msg, msg_for

_DEALER_EVENTS: Mapping[EventKind, Message] = {
    "peek": msg("The dealer peeks: no blackjack."),
    "natural": msg("The dealer peeks and turns over {cards}: blackjack."),
    "reveal": msg("The dealer turns over {cards}: {total}."),
    "draw": msg("The dealer draws {cards}: {total}."),
}
_VERDICTS = {
    "win": msg("**{name} wins {chips}**: {reason}."),
    "lose": msg("**{name} loses {chips}**: {reason}."),
    "push": msg("**{name} breaks even**: {reason}."),
}
_SPLIT_VERDICTS = {
    "win": msg("**{name} wins {chips}** on split hands: {won} won, {lost} lost, {pushed} pushed."),
    "lose": msg(
        "**{name} loses {chips}** on split hands: {won} won, {lost} lost, {pushed} pushed."
    ),
    "push": msg("**{name} breaks even** on split hands: {won} won, {lost} lost, {pushed} pushed."),
}
_BLACKJACK = msg_for("a hand", "blackjack")


class CasinoView(RoundView, frozen=True, kw_only=True):
    seats: tuple[CasinoSeat, ...]
    dealer: tuple[Card, ...]  # only the upcard, until the round is over
    payouts: tuple[SeatPayout, ...]  # by seat, once the round is over
    events: tuple[Event, ...] = ()
    turn: tuple[int, int] | None = None  # indexes of the seat and hand to act; None once it is over
    insuring: bool = False  # the turn is to take or refuse insurance
    undecided: tuple[int, ...] = ()  # players who have yet to answer Insurance

    def rows(self) -> tuple[Row, ...]:
        hands = [
            Row(
                _label(seat, at), hand.cards, self._note(seat_at, at), self._is_awaited(seat_at, at)
            )
            for seat_at, seat in enumerate(self.seats)
            for at, hand in enumerate(seat.hands)
        ]
        return (*hands, self.dealer_row())

    def story(self) -> tuple[Text, ...]:
        return tuple(wording.event_text(e, _total(e.cards), _DEALER_EVENTS) for e in self.events)

    def status(self) -> Text:
        assert self.turn is not None
        seat, at = self.seats[self.turn[0]], self.turn[1]
        name, total = who(seat.player), _total(seat.hands[at].cards)
        if len(self.undecided) > 1:
            return msg(
                "**{names}**: insurance costs half your bet, and pays 2:1 on a dealer blackjack.",
                names=joined(", ", *map(who, self.undecided)),
            )
        if self.insuring:
            return msg(
                "**{name}**: insurance costs {cost}, and pays 2:1 on a dealer blackjack.",
                name=name,
                cost=seat.insurance_cost,
            )
        if len(seat.hands) == 1:
            return msg("**{name} to play**, with {total}.", name=name, total=total)
        return msg(
            "**{name} to play**, with {total} in hand {number} of {hands}.",
            name=name,
            total=total,
            number=at + 1,
            hands=len(seat.hands),
        )

    def verdict(self, player: int) -> Text:
        seat_at = [seat.player for seat in self.seats].index(player)
        seat, paid = self.seats[seat_at], self.payouts[seat_at]
        net = paid.returned - seat.stake
        if len(seat.hands) > 1:
            verdict = _split_verdict(player, net, paid)
        else:
            reason = _reason(seat.hands[0], paid.hands[0].result, self.dealer)
            if not (net or seat.insurance):
                return wording.verdict_text(player, "push", reason)
            verdict = _VERDICTS[outcome_of(net)].fill(
                name=who(player), chips=abs(net), reason=reason
            )
        if not seat.insurance:
            return verdict
        return joined(" ", verdict, _insurance_verdict(paid.insurance_returned - seat.insurance))

    def _note(self, seat_at: int, at: int) -> Text:
        seat = self.seats[seat_at]
        hand = seat.hands[at]
        notes = [hand_state(hand), bet_note(hand.stake)]
        if self.turn is None:
            notes.append(gain_note(self.payouts[seat_at].hands[at].returned - hand.stake))
        elif at == 0:
            notes += seat_notes(seat)
        return joined(" · ", *notes)

    def _is_awaited(self, seat_at: int, at: int) -> bool:
        return (seat_at, at) == self.turn or self.seats[seat_at].player in self.undecided

    def dealer_row(self) -> Row:
        if self.turn is None:
            note = _BLACKJACK if is_natural(self.dealer) else _total(self.dealer)
            return Row(wording.DEALER, self.dealer, note)
        (upcard,) = self.dealer
        if upcard[0] == "A":
            return Row(wording.DEALER, (upcard, None), msg("shows an ace"))
        return Row(wording.DEALER, (upcard, None), msg("shows {total}", total=_total(self.dealer)))


def bet_note(chips: int) -> Text:
    return msg_for("a stake", "bet {chips}", chips=chips)


def seat_notes(seat: CasinoSeat) -> tuple[Text, ...]:
    insured = msg("insured for {chips}", chips=seat.insurance)
    return (insured,) * bool(seat.insurance) + (msg_for("a seat", "away"),) * seat.away


def _split_verdict(player: int, net: int, paid: SeatPayout) -> Text:
    results = [hand.result for hand in paid.hands]
    return _SPLIT_VERDICTS[outcome_of(net)].fill(
        name=who(player),
        chips=abs(net),
        won=results.count("win"),
        lost=results.count("lose"),
        pushed=results.count("push"),
    )


def _insurance_verdict(net: int) -> Text:
    if net > 0:
        return msg("Insurance wins {chips}.", chips=net)
    return msg("Insurance loses {chips}.", chips=-net)


def _reason(hand: CasinoHand, result: HandResult, dealer: tuple[Card, ...]) -> Text:
    if result == "blackjack":
        return msg("blackjack pays 3:2")
    if result == "surrender":
        return msg("a surrender gives up half the bet")
    if is_natural(dealer):
        return msg("both have blackjack") if hand.natural else msg("the dealer has blackjack")
    dealers = best_total(dealer)[0]
    if hand.total > LIMIT:
        return wording.BUST.fill(total=hand.total)
    if dealers > LIMIT:
        return wording.DEALER_BUST.fill(total=dealers)
    return wording.AGAINST_DEALER.fill(total=hand.total, dealer=dealers)


def _label(seat: CasinoSeat, at: int) -> Text:
    # Only a seat's first hand is named: twenty long names would not fit in a message.
    if at:
        return msg_for("split hand", "Hand {number}", number=at + 1)
    name = who(seat.player)
    return msg("{name}, hand 1", name=name) if len(seat.hands) > 1 else name


def hand_state(hand: CasinoHand) -> Text:
    if len(hand.cards) == 1:
        return msg_for("a hand", "to play")
    if hand.surrendered:
        return msg_for("a hand", "surrendered")
    return _BLACKJACK if hand.natural else _total(hand.cards)


def _total(cards: tuple[Card, ...]) -> Text:
    return wording.total_text(*best_total(cards))


def gain_note(chips: int) -> Text:
    if chips > 0:
        return msg_for("a hand", "wins {chips}", chips=chips)
    return msg_for("a hand", "loses {chips}", chips=-chips) if chips else msg_for("a hand", "push")
