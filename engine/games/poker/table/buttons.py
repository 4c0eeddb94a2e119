"""Where the choices of a hand stand on a seat.

A seat can be redrawn just as it is tapped, and that must cost no chips. So a button that is not
open keeps its place, disabled, and no early move takes the place of Call. "Call any" stands where
Raise will, which only opens a form. The early Call stands where "+30 s" will.
"""

from collections.abc import Iterable

from engine.games.menus import MORE, Offered, in_rows, offered_or_disabled
from engine.games.poker.table import bets, choices
from engine.games.poker.table.early import UNDO, early_buttons
from engine.games.poker.table.state import PokerTable
from engine.games.screen import Choice, Style
from engine.structs import replace
from engine.text.messages import msg_for

DEAL_NOW = replace(choices.NEXT, label=msg_for("button", "Deal now"))
_CALL = msg_for("button", "Call")


def hand_buttons(
    table: PokerTable, player: int, offered: Offered, wanted: Choice | None
) -> tuple[Choice, ...]:
    """`wanted` takes the place beside All-in: what the table, or this player, is waiting for."""
    deal, otherwise = table.running, offered_or_disabled(offered, choices.MORE_TIME)[0]
    first = offered_or_disabled(offered, *bets.FIRST_ROW)
    sizes = offered_or_disabled(offered, *bets.SIZE_ROW)
    if deal and deal.actor == player:
        position = deal.owners.index(player)
        first[1] = bets.short_call(deal.hand, position, offered.get("call", first[1]))
        sizes = bets.short_sizes(deal.hand, sizes)
    elif deal and UNDO.name in offered:
        position = deal.owners.index(player)
        first[0], first[2], otherwise = early_buttons(deal, position)
        if not deal.hand.to_call(position):  # so that Check stands only once
            first[1] = replace(first[1], label=_CALL)
    return in_rows(
        first, sizes, [*offered_or_disabled(offered, bets.ALL_IN), wanted or otherwise, MORE]
    )


def most_wanted(
    table: PokerTable,
    player: int,
    offered: Offered,
    first: Iterable[Choice],
    last: Iterable[Choice],
) -> Choice | None:
    """The first that is open of `first`, Sit in and `last`, lit."""
    seat = table.seats.find(player)
    sit_in = [choices.SIT_IN] if seat and (seat.sitting_out or not table.running) else []
    wanted = (choice for choice in (*first, *sit_in, *last) if choice.name in offered)
    return next((replace(choice, style=Style.PRIMARY) for choice in wanted), None)
