"""One short line for each seat: its stack, and what it last did."""

from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.rotation import must_deal_everyone
from engine.games.poker.table.seats import Seat
from engine.games.poker.table.showdown import TROPHY, chances_text
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import FOLDED, HandView, name_of, signed
from engine.games.screen import Row
from engine.structs import replace
from engine.text.messages import Number, Text, Verbatim, joined, markup, msg_for

_LEFT = msg_for("a seat", "left")
_BUTTON, _EMPTY = Verbatim("🔘"), msg_for("a seat", "*empty seat*")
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


def seat_rows(table: PokerTable, view: HandView | None, host: int | None = None) -> tuple[Row, ...]:
    """Those who sit, and then any who have left since the hand on show was dealt."""
    button = table.seats.positions.button if view and table.seats.positions else None
    nets = view.nets() if view and view.hand.over else None
    by_place = {} if button is None else {button: Row(_BUTTON, note=_EMPTY)}
    for seat in table.seats:
        row = _row(table, view, nets, seat.owner, host)
        by_place[seat.place] = replace(
            row,
            label=joined(" ", row.label, _BUTTON) if seat.place == button else row.label,
            player=seat.owner if isinstance(seat.owner, int) else None,
        )
    gone = (owner for owner in (view.owners if view else ()) if not table.seats.find(owner))
    seated = (by_place[place] for place in sorted(by_place))
    return (*seated, *(_row(table, view, nets, owner, host) for owner in gone))


def fills_a_line(hole: Cards) -> bool:
    """Whether these cards are face up, and so many that a phone has little room beside them."""
    return len(hole) > 2 and None not in hole


def shown_row(view: HandView, at: int, *notes: Text | None) -> Row:
    """Of a finished hand: a player's cards, if they showed them, and whether those won a pot."""
    hole, label = view.hand.players[at].hole, view.names[at]
    if view.hand.shown and any(at in pot.shares for pot in view.awarded):
        label = markup(TROPHY + " {}", label)
    return Row(label, () if None in hole else hole, joined(" · ", *notes))


def _row(
    table: PokerTable, view: HandView | None, nets: list[int] | None, owner: Owner, host: int | None
) -> Row:
    seat, label = table.seats.find(owner), name_of(owner)
    if view is None or owner not in view.owners:
        assert seat
        return Row(label, note=joined(" · ", Number(seat.stack), _waiting(table, seat, host)))
    at, deal = view.owners.index(owner), table.deal
    if nets:
        net = signed(nets[at]) if nets[at] else None
        if seat and net and fills_a_line(view.hand.players[at].hole):
            return shown_row(view, at, net)
        return shown_row(view, at, Number(seat.stack) if seat else _LEFT, net)
    assert seat
    if deal and deal.chances and at in deal.contenders:
        return Row(label, view.hand.players[at].hole, chances_text(deal, at))
    return Row(label, (), joined(" · ", *_in_play(view.hand, at, seat)), at == view.hand.actor)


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
