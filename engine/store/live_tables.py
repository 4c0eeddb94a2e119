"""A live table: a game, who its players are, and its clocks. Loading and saving one."""

from collections.abc import Collection
from math import inf

from msgspec import field
from sqlalchemy import bindparam, select

from engine.games.guild_settings import GuildSettings
from engine.games.seated import SeatedGame
from engine.store import former_players, guild_settings, schema, snapshots
from engine.store.clocks import Clock
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Place
from engine.store.schema import live_tables, seats
from engine.store.snapshots import Snapshot

REDRAW_SECONDS = 5  # how long a change may go unshown before the sweeper shows it
_CARRIED_OUT_KEPT = 16

_SETTINGS = select(schema.guild_settings.c.settings).where(
    schema.guild_settings.c.guild_id == live_tables.c.guild_id
)
_SELECT = select(live_tables, _SETTINGS.scalar_subquery()).where(
    live_tables.c.id == bindparam("id")
)
_LOCK = _SELECT.with_for_update(of=live_tables)
_EXISTS = select(live_tables.c.id).filter_by(**given("id")).with_for_update()
_IDS = select(live_tables.c.id).order_by(live_tables.c.id)
_IN_CHANNEL = select(live_tables.c.id).filter_by(**given("channel_id")).order_by(live_tables.c.id)
_UNDECODED = select(
    *live_tables.c["guild_id", "channel_id", "message_id", "user_install_in", "snapshot"]
).filter_by(**given("id"))
_INSERT = insert_into(live_tables)
_UPDATE = (
    live_tables.update()
    .filter_by(**given("id"))
    .values(given("message_id", "reminder_id", "version", "shown", "due_at", "wake_at", "snapshot"))
)
_DELETE = live_tables.delete().filter_by(**given("id"))
_CLEAR_SEATS = seats.delete().filter_by(**given("table_id"))


class Table(Snapshot, kw_only=True):
    """Lives for one job, which changes it in place and then saves it."""

    id: int
    guild_id: int
    channel_id: int
    settings: GuildSettings
    message_id: int | None = None
    reminder_id: int | None = None
    version: int = 0
    shown: int = 0
    wake_at: float = 0
    user_install_in: int | None = None  # of the `Place` in which it was opened
    # The rest is not saved.
    notice_is_new: bool = False  # set in this job, so nobody has read it
    stale_reminder_id: int | None = None  # whoever shows this version deletes it
    summons: bool = False  # whoever shows this version mentions every player
    balances: dict[int, int] | None = None  # by player, once the wallets are locked
    season_over: bool = False  # known once the wallets are locked
    former_rows: dict[int, bytes] = field(default_factory=dict)  # of those that `game` holds

    @property
    def clock(self) -> Clock:
        """Its only one, or else the first."""
        return self.clocks[0]

    @property
    def has_bot(self) -> bool:
        """As its place had. If not, only tokens reach its messages."""
        return self.user_install_in is None

    @property
    def is_scheduled(self) -> bool:
        """Whether it waits for a set time, until which it takes nobody's seat in the channel."""
        return self.clock.wait.at is not None

    def player_of(self, user_id: int) -> int | None:
        return next((p for p, member in self.members.items() if member.user_id == user_id), None)

    def remember(self, interaction_id: int) -> None:
        self.carried_out = (*self.carried_out, interaction_id)[-_CARRIED_OUT_KEPT:]

    def forgive(self, online_since: float, now: float) -> bool:
        """As `Clock.forgive`, for each clock."""
        if self.unreached_since:
            online_since = now
        moved = [clock.forgive(online_since, now) for clock in self.clocks]
        self.drop_stale_reminder()
        return any(moved)

    def drop_stale_reminder(self) -> None:
        if self.reminder_id and not self.clock.reminded:
            self.stale_reminder_id, self.reminder_id = self.reminder_id, None


def load(db: Connection, table_id: int, *, lock: bool = True) -> Table | None:
    row = db.row(_LOCK if lock else _SELECT, id=table_id)
    if row is None:
        return None
    _, guild_id, channel_id, message_id, reminder_id, version, shown, _, wake_at, *rest = row
    data, user_install_in, settings = rest
    return Table(
        **snapshots.decode(data, version),
        id=table_id,
        guild_id=guild_id,
        channel_id=channel_id,
        settings=guild_settings.decode(settings),
        message_id=message_id,
        reminder_id=reminder_id,
        version=version,
        shown=shown,
        wake_at=wake_at,
        user_install_in=user_install_in,
    )


def load_former_players(
    db: Connection, table: Table, presser: int | None = None, menus: Collection[str] = ()
) -> None:
    """Add those who have left, if the game says that it needs them."""
    if isinstance(table.game, SeatedGame) and table.game.needs_former_players(presser, menus):
        table.former_rows = former_players.load(db, table.id, table, table.former_rows)


def undecoded(db: Connection, table_id: int) -> tuple[Place, int | None, object]:
    """A table's place, message and snapshot, whatever state that is in."""
    guild_id, channel_id, message_id, user_install_in, snapshot = db.row(_UNDECODED, id=table_id)
    return Place(guild_id, channel_id, user_install_in=user_install_in), message_id, snapshot


def all_ids(db: Connection) -> list[int]:
    return [table_id for (table_id,) in db.rows(_IDS)]


def ids_in_channel(db: Connection, channel_id: int) -> list[int]:
    return [table_id for (table_id,) in db.rows(_IN_CHANNEL, channel_id=channel_id)]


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
    due_at = now + redraw_after if table.game.closed else min(c.due_at for c in table.clocks)
    if table.unposted:
        due_at = min(due_at, now + redraw_after)
    if table.shown == table.version:
        table.wake_at = due_at
    else:
        table.wake_at = min(inf if table.clock.paused else due_at, now + redraw_after)
    snapshot, table.former_rows = former_players.save(db, table.id, table, table.former_rows)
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
        snapshot=snapshots.encode(snapshot),
        user_install_in=table.user_install_in,
    )


def delete(db: Connection, table_id: int) -> None:
    db.change(_CLEAR_SEATS, table_id=table_id)
    former_players.delete(db, table_id)
    db.change(_DELETE, id=table_id)
