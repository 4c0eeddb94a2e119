"""A round with several seats, short enough for a phone: the dealer, then each player's hands."""

from collections.abc import Iterator

from engine.games.blackjack.casino.seat import CasinoSeat, SeatPayout
from engine.games.blackjack.casino.view import (
    CasinoView,
    bet_note,
    gain_note,
    hand_state,
    seat_notes,
)
from engine.games.screen import Row, Screen, who
from engine.structs import replace
from engine.text.messages import Text, all_of, bold, joined, markup, msg, msg_for, plural


def shared_screen(screen: Screen, view: CasinoView, wallets_note: Text | None) -> Screen:
    """`screen`, with seats in place of its hands, and the winners in place of every verdict."""
    screen = replace(screen, rows=(_dealer_row(view),))
    if view.turn is not None:
        seats = (row for at in range(len(view.seats)) for row in _playing(view, at))
        return replace(screen, seats=tuple(seats), status=markup("👉 {}", view.status()))
    paid = list(zip(view.seats, view.payouts, strict=True))
    winners = [who(seat.player) for seat, payout in paid if payout.returned > seat.stake]
    return replace(
        screen,
        seats=tuple(row for seat, payout in paid for row in _settled(seat, payout)),
        status=_winners(winners),
        notes=(Row(wallets_note), *screen.notes) if wallets_note else screen.notes,
    )


def _dealer_row(view: CasinoView) -> Row:
    row = view.dealer_row()
    # Discord shows no story beside seats, and the insured want to know.
    if view.turn and not view.insuring and any(seat.insurance for seat in view.seats):
        return replace(row, note=msg_for("the dealer's hand", "no blackjack"))
    return row


def _playing(view: CasinoView, seat_at: int) -> Iterator[Row]:
    assert view.turn is not None
    seat = view.seats[seat_at]
    is_awaited = seat.player in view.undecided if view.insuring else seat_at == view.turn[0]
    notes = [bet_note(seat.stake - seat.insurance), *seat_notes(seat)]
    if view.insuring and not (is_awaited or seat.insurance):
        notes.append(msg_for("a seat", "not insured"))
    yield Row(who(seat.player), note=joined(" · ", *notes), active=is_awaited)
    for at, hand in enumerate(seat.hands):
        is_in_play = len(seat.hands) > 1 and (seat_at, at) == view.turn
        yield Row(hand_state(hand), hand.cards, active=is_in_play)


def _settled(seat: CasinoSeat, payout: SeatPayout) -> Iterator[Row]:
    name, net = who(seat.player), payout.returned - seat.stake
    has_parts = len(seat.hands) > 1 or seat.insurance > 0
    if net > 0:
        yield Row(markup("🏆 {}", name), note=bold(gain_note(net)))
    elif net == 0 and has_parts:
        yield Row(name, note=msg_for("a seat", "breaks even"))
    else:
        yield Row(name, note=gain_note(net))
    for at, (hand, paid) in enumerate(zip(seat.hands, payout.hands, strict=True)):
        notes = [gain_note(paid.returned - hand.stake)] if has_parts else []
        if seat.insurance and at == len(seat.hands) - 1:
            notes.append(_insurance_note(payout.insurance_returned - seat.insurance))
        yield Row(hand_state(hand), hand.cards, joined(" · ", *notes) if notes else None)


def _insurance_note(net: int) -> Text:
    if net > 0:
        return msg("insurance wins {chips}", chips=net)
    return msg("insurance loses {chips}", chips=-net)


def _winners(names: list[Text]) -> Text:
    if not names:
        return msg("**Nobody wins this round.**")
    return plural("🏆 **{names} wins.**", "🏆 **{names} win.**", len(names), names=all_of(names))
