"""Draw one member's private seat, with whatever they have opened inside it."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from cogs.delivery.draw_table import draw_table, not_drawn, with_notice
from cogs.interactions import custom_ids
from cogs.render.components import Button, panel
from cogs.render.markdown import CardText, small
from cogs.render.rendered import Rendered
from cogs.render.seat_layout import SeatLayout
from engine.games.game import NEWCOMER, Action, Context, Game
from engine.games.menus import LESS, MORE, Menu
from engine.games.screen import Choice, Style
from engine.structs import replace
from engine.tables.table_state import TableState
from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import Text, msg, msg_for

log = logging.getLogger(__name__)

_CANCEL = replace(LESS, label=msg_for("button", "Cancel"))
_CONFIRM = msg_for("button", "Confirm")
SEAT_MOVED = panel(small(msg("Your seat has moved to a newer message.")))


class SeatPage(NamedTuple):
    """What is open below a seat's buttons."""

    choice: str = ""  # a menu, or a move to confirm
    answer: Text | None = None
    turn: int | None = None  # if given, the page closes once this turn is over


class Viewer(NamedTuple):
    user_id: int
    language: Language
    is_manager: bool
    is_alone: bool


def draw_seat(table: TableState, viewer: Viewer, page: SeatPage, card: CardText) -> Rendered:
    game, language = table.seated_game, viewer.language
    if game is None:
        return draw_table(table, language, card)
    player = table.player_of(viewer.user_id)
    player = NEWCOMER if player is None else player
    context = table.context_of(player, is_manager=viewer.is_manager)
    context = replace(context, others_present=not viewer.is_alone)
    turn = game.turn_of(player)
    if page.turn not in (None, turn):
        page = SeatPage()
    buttons: list[Button] = []
    try:
        menu, choices = _menu(game, player, page, context), game.seat_buttons(player, context)
        if menu != Menu():
            choices = tuple(
                replace(LESS, line=c.line) if c.name == MORE.name else c for c in choices
            )
        buttons = _buttons(table.table_id, turn, choices)
        layout = SeatLayout(
            with_notice(game.screen(player, context), table),
            table.members,
            card,
            buttons,
            table.deadline,
            page.answer,
            menu.text,
            _buttons(table.table_id, turn, menu.buttons, custom_ids.IN_MENU),
        )
        return layout.draw(language)
    except Exception:
        log.exception("Could not draw a seat at table %d. Its game goes on.", table.table_id)
        return not_drawn(table, language, card, buttons)


def _menu(game: Game, player: int, page: SeatPage, context: Context) -> Menu:
    """Empty if nothing is open, or what was open no longer can be."""
    if not page.choice:
        return Menu()
    action = Action(player, page.choice)
    try:
        choice = game.check(action, context)
    except Refused:
        return Menu()
    if choice.private:
        answer = game.ask(action, context)
        return answer if isinstance(answer, Menu) else Menu()
    if not choice.confirm:
        return Menu()
    # Cancel comes first, because a second tap in the same spot would land on it.
    confirm = Choice(custom_ids.CONFIRMED + choice.name, _CONFIRM, Style.NEGATIVE)
    return Menu((choice.confirm,), (_CANCEL, confirm))


def _buttons(table_id: int, turn: int, choices: Iterable[Choice], mark: str = "") -> list[Button]:
    prefix = custom_ids.join(custom_ids.SEAT, table_id, turn, mark)
    return [Button(c.label, prefix + c.name, c.style, c.line, c.disabled, c.emoji) for c in choices]
