"""Draw a table's public message, after its move is committed.

A fault here costs only the picture: a notice takes its place, above the same buttons.
"""

import logging
from typing import NamedTuple

from discord import ui
from msgspec.structs import replace

from cogs.interactions import custom_ids
from cogs.render.components import Button
from cogs.render.markdown import CardText
from cogs.render.screen_layout import ScreenLayout
from engine.games.game import PUBLIC
from engine.games.screen import Screen
from engine.tables.table_state import TableState
from engine.text.languages import Language
from engine.text.messages import Text, joined, msg, msg_for

log = logging.getLogger(__name__)

_QUARANTINED = Screen(
    title=msg("Table closed"),
    story=(msg("Start a new game with /blackjack or /poker."),),
    status=msg(
        "This table's saved game was damaged. Any chips at stake are back in their wallets."
    ),
)
_NOT_DRAWN = Screen(
    title=msg("I could not draw this table"),
    status=msg(
        "That is a fault on my side. Every move so far stands, and no chip is lost. "
        "/blackjack or /poker shows a game in progress again, and /history a finished round."
    ),
)
_TIME_RUNS_OUT = msg_for("before a time", "Time runs out")


class DrawnTable(NamedTuple):
    view: ui.LayoutView
    invitee: int | None = None  # the user whom posting it should notify


def draw_table(
    table: TableState, language: Language, card: CardText, preface: Text | None = None
) -> DrawnTable:
    if table.game is None:
        return DrawnTable(ScreenLayout(_QUARANTINED, {}, card).draw(language))
    try:
        screen = table.game.screen(PUBLIC, table.context)
        if preface:
            screen = replace(screen, status=joined("\n", preface, screen.status))
        layout = ScreenLayout(screen, table.members, card, _buttons(table), table.deadline)
        invitee = None if screen.invites is None else table.members[screen.invites].user_id
        return DrawnTable(layout.draw(language), invitee)
    except Exception:
        log.exception("Could not draw table %d. Its game goes on.", table.table_id)
        return DrawnTable(_notice(table, language, card))


def _notice(table: TableState, language: Language, card: CardText) -> ui.LayoutView:
    screen = replace(_NOT_DRAWN, clock=None if table.closed else _TIME_RUNS_OUT)
    try:
        return ScreenLayout(screen, {}, card, _buttons(table), table.deadline).draw(language)
    except Exception:  # the fault that was logged is in the buttons
        return ScreenLayout(screen, {}, card, (), table.deadline).draw(language)


def _buttons(table: TableState) -> list[Button]:
    assert table.game
    prefix = custom_ids.join(custom_ids.TABLE, table.table_id, table.game.turn)
    choices = table.game.buttons(table.context)
    return [Button(c.label, f"{prefix}:{c.name}", c.style, c.line) for c in choices]
