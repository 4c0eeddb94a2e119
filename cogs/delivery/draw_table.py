"""Draw a table's public message, after its move is committed.

So a fault here never undoes the move: a notice is drawn instead, above the same buttons.
"""

import logging
from collections.abc import Iterable, Sequence

from cogs.interactions import custom_ids
from cogs.render.components import Button, panel
from cogs.render.markdown import CardText, mention, small
from cogs.render.rendered import Rendered
from cogs.render.screen_layout import ScreenLayout
from cogs.render.seat_layout import SeatLayout
from engine.games.game import PUBLIC
from engine.games.screen import Choice, Screen
from engine.structs import replace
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
_NOTICES = {
    "paused": msg("⏸️ I could not update this table, so its clock was paused. No turn was lost."),
    "restored": msg(
        "♻️ I restarted, so the first deal after that has a new deck, and any Cut was dropped."
    ),
    "called off": msg(
        "♻️ I restarted, and the round in progress was too old to go on with, so it was called off. "
        "Every bet in it was returned."
    ),
}
_SEASON_OVER = small(msg("🏁 The season has ended. These chips count for it, not for the new one."))
_INVITED = msg("{name}, you are invited to the game above.")
TABLE_MOVED = panel(small(msg("This table has moved to a newer message, below.")))
# For those who installed nothing, and so have no /privacy.
YOUR_DATA = Button(msg_for("button", "Your data"), custom_ids.join(custom_ids.PRIVACY, "open"))
_TIME_RUNS_OUT = msg_for("before a time", "Time runs out")


def draw_table(
    table: TableState, language: Language, card: CardText, preface: Text | None = None
) -> Rendered:
    if table.game is None:
        return ScreenLayout(_QUARANTINED, {}, card).draw(language)
    buttons: list[Button] = []
    try:
        buttons = buttons_for(custom_ids.TABLE, table, table.game.buttons(table.context))
        if not table.has_bot:
            buttons.append(YOUR_DATA._replace(line=max((b.line for b in buttons), default=0) + 1))
        screen = with_notice(table.game.screen(PUBLIC, table.context), table, preface)
        kind = SeatLayout if table.seated_game else ScreenLayout
        layout = kind(screen, table.members, card, buttons, table.deadline)
        # A table with a preface is being brought back, and its guest was pinged the first time.
        if preface or screen.invites is None:
            return layout.draw(language)
        user_id = table.members[screen.invites].user_id
        text = language.render(_INVITED.fill(name=mention(user_id)))
        return layout.draw(language)._replace(notifies=(user_id,), invitation=text)
    except Exception:
        log.exception("Could not draw table %d. Its game goes on.", table.table_id)
        return not_drawn(table, language, card, buttons)


def with_notice(screen: Screen, table: TableState, preface: Text | None = None) -> Screen:
    season_over = _SEASON_OVER if table.context.season_over else None
    if not (preface or table.notice or season_over):
        return screen
    notice = table.notice and _NOTICES[table.notice]
    return replace(screen, status=joined("\n", preface, notice, season_over, screen.status))


def not_drawn(
    table: TableState, language: Language, card: CardText, buttons: Sequence[Button]
) -> Rendered:
    screen = replace(_NOT_DRAWN, clock=None if table.closed else _TIME_RUNS_OUT)
    try:
        return ScreenLayout(screen, {}, card, buttons, table.deadline).draw(language)
    except Exception:  # the buttons themselves cannot be drawn, which the caller has logged
        return ScreenLayout(screen, {}, card, (), table.deadline).draw(language)


def buttons_for(route: str, table: TableState, choices: Iterable[Choice]) -> list[Button]:
    """For a public message."""
    assert table.game
    prefix = custom_ids.join(route, table.table_id, table.game.turn_of(PUBLIC))
    return [Button(c.label, f"{prefix}:{c.name}", c.style, c.line) for c in choices]
