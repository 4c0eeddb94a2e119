"""Draw one member's private seat, with whatever they have opened inside it."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from cogs.delivery.draw_table import draw_table, not_drawn, with_notice
from cogs.interactions import custom_ids
from cogs.render.components import Button, panel
from cogs.render.markdown import CardText, hour_and_minute, small
from cogs.render.rendered import Rendered
from cogs.render.seat_layout import SeatLayout
from engine.games.game import Action, Context, Game
from engine.games.menus import LESS, MORE, MY_CARDS, Menu
from engine.games.screen import Choice, Row, Screen, Style
from engine.structs import replace
from engine.tables.table_state import TableState
from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import Text, msg, msg_for

log = logging.getLogger(__name__)

_CANCEL = replace(LESS, label=msg_for("button", "Cancel"))
_CONFIRM = msg_for("button", "Confirm")
_REFRESH = Choice("", msg_for("button", "Refresh"), Style.PRIMARY)
_STOPPED = msg("⏸️ **This has stopped updating.**")
_LIVE_UNTIL = msg("Updates by itself until {time}.")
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
    # For one who only watches, and so has no cause to press anything:
    live_until: float
    has_stopped: bool = False


def draw_seat(table: TableState, viewer: Viewer, page: SeatPage, card: CardText) -> Rendered:
    game, language = table.seated_game, viewer.language
    if game is None:
        return draw_table(table, language, card)
    player = table.player_or_newcomer(viewer.user_id)
    context = table.context_of(player, is_manager=viewer.is_manager)
    context = replace(context, others_present=not viewer.is_alone)
    turn = game.turn_of(player)
    if page.turn not in (None, turn):
        page = SeatPage()
    to_buttons = partial(_buttons, table.table_id, turn)
    buttons: list[Button] = []
    try:
        menu, choices = _menu(game, player, page, context), game.seat_buttons(player, context)
        watched = menu.watched if menu.covers_seat else None
        if viewer.has_stopped:
            choices, menu = (replace(_REFRESH, name=page.choice or MY_CARDS.name),), Menu()
        elif watched:
            choices, menu = menu.buttons, Menu()
        elif menu != Menu():
            choices = _above_menu(choices)
        buttons = to_buttons(choices)
        screen = replace(watched, clock=None) if watched else game.screen(player, context)
        if page.choice != MORE.name:
            screen = replace(screen, commitment=None)
        if not table.closed and game.is_watching(player, page.choice):
            screen = _for_watcher(screen, viewer)
        return SeatLayout(
            with_notice(screen, table),
            table.members,
            card,
            buttons,
            table.deadline,
            answer=page.answer,
            menu_text=menu.text,
            watched=menu.watched,
            menu=to_buttons(menu.buttons, custom_ids.IN_MENU),
        ).draw(language)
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


def _for_watcher(screen: Screen, viewer: Viewer) -> Screen:
    """It gives its end in advance too, since after a crash nothing can edit it."""
    if viewer.has_stopped:
        return replace(screen, banner=_STOPPED, clock=None, moments=())
    until = Row(_LIVE_UNTIL.fill(time=hour_and_minute(viewer.live_until)))
    return replace(screen, notes=(*screen.notes, until))


def _above_menu(choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """More becomes Less, and any row below it gives way, since a message has room for few."""
    more = next((choice for choice in choices if choice.name == MORE.name), None)
    if not more:
        return choices
    return tuple(
        replace(LESS, line=c.line) if c is more else c for c in choices if c.line <= more.line
    )


def _buttons(table_id: int, turn: int, choices: Iterable[Choice], mark: str = "") -> list[Button]:
    prefix = custom_ids.join(custom_ids.SEAT, table_id, turn, mark)
    return [Button(c.label, prefix + c.name, c.style, c.line, c.disabled, c.emoji) for c in choices]
