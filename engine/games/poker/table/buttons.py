"""Where the choices of a hand stand on a seat.

A seat can be redrawn just as it is tapped, and that must cost no chips. So a button that is not
open keeps its place, disabled, and no early move takes the place of Call. "Call any" stands where
Raise will, which only opens a form. The early Call stands where "+30 s" will.
"""

from collections.abc import Iterable

from engine.games.menus import MORE, Offered, in_rows
from engine.games.poker.table import bets, choices
from engine.games.poker.table.early import UNDO, early_buttons
from engine.games.poker.table.state import PokerTable
from engine.games.screen import Choice, Style
from engine.structs import replace
from engine.text.messages import msg_for

DEAL_NOW = replace(choices.NEXT, label=msg_for("button", "Deal now"))
_CALL = msg_for("button", "Call")


def lit(choice: Choice) -> Choice:
    return replace(choice, style=Style.PRIMARY)


def hand_buttons(
    table: PokerTable, player: int, offered: Offered, awaited: Iterable[Choice]
) -> tuple[Choice, ...]:
    """The first of `awaited` that is open takes the place beside All-in."""
    deal, (spare,) = table.running, offered.or_disabled(choices.MORE_TIME)
    first = offered.or_disabled(*bets.FIRST_ROW)
    sizes = offered.or_disabled(*bets.SIZE_ROW)
    if deal and deal.actor == player:
        position = deal.owners.index(player)
        first[1] = bets.short_call(deal.hand, position, offered.get("call", first[1]))
        sizes = bets.short_sizes(deal.hand, sizes)
    elif deal and UNDO.name in offered:
        position = deal.owners.index(player)
        first[0], first[2], spare = early_buttons(deal, position)
        if not deal.hand.to_call(position):  # so that Check stands only once
            first[1] = replace(first[1], label=_CALL)
    spare = next((choice for choice in awaited if choice.name in offered), spare)
    return in_rows(first, sizes, [*offered.or_disabled(bets.ALL_IN), spare, MORE])


def sit_in_if_awaited(table: PokerTable, player: int) -> list[Choice]:
    """During a hand, one who has only missed a turn needs the place for their move."""
    seat = table.seats.find(player)
    return [lit(choices.SIT_IN)] if seat and (seat.sitting_out or not table.running) else []
