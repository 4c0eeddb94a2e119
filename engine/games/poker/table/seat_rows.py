"""One short line for each seat: its stack, and what it last did."""

from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.rotation import must_deal_everyone
from engine.games.poker.table.seats import Seat
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import FOLDED, HandView, name_of, signed
from engine.games.screen import Row
from engine.text.messages import Number, Text, joined, markup, msg_for

_LEFT = msg_for("a seat", "left")
_ALL_IN = msg_for("a seat", "**all-in**")
_ON_THIS_STREET = {
    "blind": msg_for("a seat", "blind **{chips}**"),
    "check": msg_for("a seat", "check"),
    "call": msg_for("a seat", "call **{chips}**"),
    "bet": msg_for("a seat", "bet **{chips}**"),
    "raise": msg_for("a seat", "raise **{chips}**"),
}
_EARLIER = {
    "check": msg_for("a seat, on an earlier street", "*checked*"),
    "call": msg_for("a seat, on an earlier street", "*called*"),
    "bet": msg_for("a seat, on an earlier street", "*bet*"),
    "raise": msg_for("a seat, on an earlier street", "*raised*"),
}


def listed_owners(table: PokerTable) -> list[Owner]:
    """Those who sit, and then any who have left since the hand on show was dealt."""
    seated = (seat.owner for seat in table.seats)
    return list(dict.fromkeys((*seated, *(table.deal.owners if table.deal else ()))))


def seat_rows(table: PokerTable, view: HandView | None, host: int | None = None) -> tuple[Row, ...]:
    dealt = view.owners if view else ()
    nets = view.nets() if view and view.hand.over else None
    rows = []
    for owner in listed_owners(table):
        seat, label = table.seats.find(owner), name_of(owner)
        if seat and _has_button(table, seat, dealt):
            label = markup("{} 🔘", label)
        if view is None or owner not in dealt:
            assert seat
            note = joined(" · ", Number(seat.stack), _waiting(table, seat, host))
            rows.append(Row(label, note=note))
            continue
        at = dealt.index(owner)
        cards: Cards = ()
        if nets is None:
            assert seat
            notes = _in_play(view.hand, at, seat)
        else:
            notes = [Number(seat.stack) if seat else _LEFT, signed(nets[at]) if nets[at] else None]
            hole = view.hand.players[at].hole
            cards = () if None in hole else hole
        rows.append(Row(label, cards, joined(" · ", *notes), at == view.hand.actor))
    return tuple(rows)


def _has_button(table: PokerTable, seat: Seat, dealt: tuple[Owner, ...]) -> bool:
    """False for everyone while the button is on an empty place."""
    positions = table.seats.positions
    if not dealt or dealt[-1] != seat.owner:
        return False
    return positions is None or positions.button == seat.place


def _in_play(hand: Hand, at: int, seat: Seat) -> list[Text | None]:
    player = hand.players[at]
    if not player.stack:
        return [_ALL_IN, Number(player.bet) if player.bet else None]
    if seat.left:
        return [_LEFT]
    if player.folded:
        return [Number(player.stack), FOLDED]
    moves = (m for m in reversed(hand.moves) if m.seat == at and m.verb in _ON_THIS_STREET)
    last = next(moves, None)
    if last and last.street == len(hand.board):
        return [Number(player.stack), _ON_THIS_STREET[last.verb].fill(chips=player.bet)]
    return [Number(player.stack), _EARLIER.get(last.verb) if last else None]


def _waiting(table: PokerTable, seat: Seat, host: int | None) -> Text | None:
    if seat.sitting_out:
        return msg_for("a seat", "sitting out")
    if not seat.ready:
        return msg_for("a seat", "out of chips")
    if table.deal is None:
        return msg_for("a seat", "host") if seat.owner == host else None
    if seat.owes_blind and not must_deal_everyone(table.seats):
        return msg_for("a seat", "waiting")
    return msg_for("a seat", "next hand")
