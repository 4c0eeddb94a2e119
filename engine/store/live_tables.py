"""A live table: a game, who its players are, and its clock. Loading and saving one."""

from typing import Literal

import msgspec
from msgspec import Raw, Struct
from sqlalchemy import bindparam, select

from engine.games import registry
from engine.games.game import Game
from engine.games.guild_settings import GuildSettings
from engine.store import guild_settings, schema
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Member, player_of
from engine.store.schema import live_tables, seats
from engine.text.languages import ENGLISH_LOCALE

REMINDER_SECONDS = 20
REDRAW_SECONDS = 5  # how long a change may go unshown before the sweeper shows it
_CARRIED_OUT_KEPT = 16
_FORMAT = 1

# What a table tells its members about itself, until a move is made after they have seen it.
Notice = Literal["paused", "restored", "called off"]  # "restored" is for any restart

_SETTINGS = select(schema.guild_settings.c.settings).where(
    schema.guild_settings.c.guild_id == live_tables.c.guild_id
)
_SELECT = select(live_tables, _SETTINGS.scalar_subquery()).where(
    live_tables.c.id == bindparam("id")
)
_LOCK = _SELECT.with_for_update(of=live_tables)
_EXISTS = select(live_tables.c.id).filter_by(**given("id")).with_for_update()
_IDS = select(live_tables.c.id).order_by(live_tables.c.id)
_UNDECODED = select(*live_tables.c["guild_id", "channel_id", "message_id", "snapshot"]).filter_by(
    **given("id")
)
_INSERT = insert_into(live_tables)
_UPDATE = (
    live_tables.update()
    .filter_by(**given("id"))
    .values(given("message_id", "reminder_id", "version", "shown", "due_at", "wake_at", "snapshot"))
)
_DELETE = live_tables.delete().filter_by(**given("id"))
_CLEAR_SEATS = seats.delete().filter_by(**given("table_id"))


class Damaged(Exception):
    """A saved table cannot be read."""


class _Snapshot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A saved format."""

    format: int
    game: Raw
    members: dict[int, Member]
    next_player: int
    clock_from: float
    reminded: bool = False
    carried_out: tuple[int, ...] = ()
    wait_version: int | None = None  # None if it is the row's version
    paused: bool = False
    notice: Notice | None = None
    dm_locale: str = ENGLISH_LOCALE
    season: int = 1
    started_at: float = 0
    resumed: bool = False
    barred: dict[str, int] = {}


_DECODER = msgspec.json.Decoder(_Snapshot)


class Table(Struct, kw_only=True):
    """Lives for one job, which changes it in place and then saves it."""

    id: int
    guild_id: int
    channel_id: int
    settings: GuildSettings
    game: Game
    members: dict[int, Member]  # by player
    next_player: int
    clock_from: float  # when the present wait began
    reminded: bool = False
    carried_out: tuple[int, ...] = ()  # to catch a repeat of a click that leaves `turn` alone
    wait_version: int = 1  # the first that shows the present wait
    clock_paused: bool = False  # until that is shown
    notice: Notice | None = None
    notice_is_new: bool = False  # not saved: set in this job, so nobody has read it
    dm_locale: str = ENGLISH_LOCALE  # the member's, since a timeout comes with none
    season: int = 1  # that its stakes are from
    started_at: float = 0  # the latest start of the bot that it has been made safe for
    resumed: bool = False  # its present round began before that start
    barred: dict[str, int] = {}  # those who may not return, and deleted their data, by keyed hash
    season_over: bool = False  # not saved: known once the wallets are locked
    message_id: int | None = None
    reminder_id: int | None = None
    stale_reminder_id: int | None = None  # not saved: whoever shows this version deletes it
    summons: bool = False  # not saved: whoever shows this version mentions every player
    version: int = 0
    shown: int = 0
    wake_at: float = 0
    balances: dict[int, int] | None = None  # by player, once the wallets are locked

    @property
    def deadline(self) -> float:
        wait = self.game.wait()
        return self.clock_from + wait.seconds if wait.until is None else wait.until

    @property
    def due_at(self) -> float:
        """When the reminder is due, if one is still to come, and otherwise the deadline."""
        if self.clock_paused:
            return self.clock_from  # in the past, so that it is woken as soon as it is shown
        wait = self.game.wait()
        if wait.until is not None:
            return wait.until
        reminds = wait.remind and not self.reminded
        return self.clock_from + (min(REMINDER_SECONDS, wait.seconds) if reminds else wait.seconds)

    @property
    def turn_shown(self) -> bool:
        return self.shown >= self.wait_version

    def player_of(self, user_id: int) -> int | None:
        return player_of(self.members, user_id)

    def remember(self, interaction_id: int) -> None:
        self.carried_out = (*self.carried_out, interaction_id)[-_CARRIED_OUT_KEPT:]

    def begin_wait(self, now: float) -> None:
        """Start the clock of a new turn, which the next version will show."""
        self.wait_version, self.clock_paused = self.version + 1, False
        self.restart_clock(now)

    def restart_clock(self, now: float) -> None:
        self.clock_from, self.reminded = now, False
        self.drop_reminder()

    def drop_reminder(self) -> None:
        if self.reminder_id:
            self.stale_reminder_id, self.reminder_id = self.reminder_id, None


def load(db: Connection, table_id: int, *, lock: bool = True) -> Table | None:
    row = db.row(_LOCK if lock else _SELECT, id=table_id)
    if row is None:
        return None
    _, guild_id, channel_id, message_id, reminder_id, version, shown, _, wake_at, data, settings = (
        row
    )
    try:
        snapshot = _DECODER.decode(data)
        if snapshot.format != _FORMAT:
            raise Damaged(f"unknown format {snapshot.format}")
        game = registry.decode(bytes(snapshot.game))
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise Damaged(str(error)) from None
    return Table(
        id=table_id,
        guild_id=guild_id,
        channel_id=channel_id,
        settings=guild_settings.decode(settings),
        game=game,
        members=snapshot.members,
        next_player=snapshot.next_player,
        clock_from=snapshot.clock_from,
        reminded=snapshot.reminded,
        carried_out=snapshot.carried_out,
        wait_version=snapshot.wait_version or version,
        clock_paused=snapshot.paused,
        notice=snapshot.notice,
        dm_locale=snapshot.dm_locale,
        season=snapshot.season,
        started_at=snapshot.started_at,
        resumed=snapshot.resumed,
        barred=snapshot.barred,
        message_id=message_id,
        reminder_id=reminder_id,
        version=version,
        shown=shown,
        wake_at=wake_at,
    )


def undecoded(db: Connection, table_id: int) -> tuple[int, int, int | None, object]:
    """A table's server, channel, message and snapshot, whatever state that is in."""
    guild_id, channel_id, message_id, snapshot = db.row(_UNDECODED, id=table_id)
    return guild_id, channel_id, message_id, snapshot


def all_ids(db: Connection) -> list[int]:
    return [table_id for (table_id,) in db.rows(_IDS)]


def exists(db: Connection, table_id: int) -> bool:
    """Locks the table, like `load`, but does not read it."""
    return db.row(_EXISTS, id=table_id) is not None


def save(
    db: Connection,
    table: Table,
    now: float,
    *,
    changed: bool = True,
    redraw_after: float = REDRAW_SECONDS,
) -> None:
    """Write the table. `changed` means that its message no longer shows it as it is."""
    statement = _UPDATE if table.version else _INSERT
    table.version += changed
    due_at = now + redraw_after if table.game.closed else table.due_at
    if table.shown == table.version:
        table.wake_at = due_at
    else:
        table.wake_at = (
            now + redraw_after if table.clock_paused else min(due_at, now + redraw_after)
        )
    snapshot = _Snapshot(
        format=_FORMAT,
        game=Raw(registry.encode(table.game)),
        members=table.members,
        next_player=table.next_player,
        clock_from=table.clock_from,
        reminded=table.reminded,
        carried_out=table.carried_out,
        wait_version=None if table.wait_version == table.version else table.wait_version,
        paused=table.clock_paused,
        notice=table.notice,
        dm_locale=table.dm_locale,
        season=table.season,
        started_at=table.started_at,
        resumed=table.resumed,
        barred=table.barred,
    )
    db.change(
        statement,
        id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        message_id=table.message_id,
        reminder_id=table.reminder_id,
        version=table.version,
        shown=table.shown,
        due_at=due_at,
        wake_at=table.wake_at,
        snapshot=msgspec.json.encode(snapshot),
    )


def delete(db: Connection, table_id: int) -> None:
    db.change(_CLEAR_SEATS, table_id=table_id)
    db.change(_DELETE, id=table_id)
