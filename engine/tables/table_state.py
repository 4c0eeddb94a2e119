"""A table as everyone may see it: all that leaves the store after a move."""

from msgspec import Struct

from engine.games.screen import Choice, Screen
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import Member
from engine.tables import apply_step


class View(Struct, frozen=True, kw_only=True):
    table_id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    screen: Screen
    buttons: tuple[Choice, ...] = ()
    members: dict[int, Member] = {}
    turn: int = 0
    deadline: float = 0
    version: int = 0
    shown: bool = False
    spent_reminder_id: int | None = None


def view(db: Connection, table: Table, now: float) -> View:
    context = apply_step.context(db, table, now)
    return View(
        table_id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        message_id=table.message_id,
        screen=table.game.screen(context),
        buttons=table.game.buttons(context),
        members=table.members,
        turn=table.game.turn,
        deadline=table.deadline,
        version=table.version,
        shown=table.shown == table.version,
        spent_reminder_id=table.spent_reminder_id,
    )
