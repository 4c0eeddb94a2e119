"""A table as a transaction left it. Its screens are drawn from this, after the commit."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.games.game import Context, Game
from engine.store import seasons
from engine.store.db.connection import Connection
from engine.store.live_tables import Notice, Table
from engine.store.members import ERASED, Member, player_of
from engine.tables.apply_step import balances
from engine.text.languages import ENGLISH_LOCALE

LAST_VERSION = 1 << 62  # of a picture that nothing follows


class TableState(Struct, frozen=True, kw_only=True):
    table_id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    game: Game | None  # None once it is in quarantine
    context: Context = Context(entropy="")  # drawing deals no cards, so it needs no entropy
    members: dict[int, Member] = {}
    deadline: float = 0
    version: int = LAST_VERSION
    shown: int = 0  # the last version known to be on its message
    wait_version: int = 0  # the first that shows the present wait
    notice: Notice | None = None
    picture_is_final: bool = True  # no timeout will change it
    awaited: int | None = None  # the user whose decision it is
    needs_seat: int | None = None  # the same, if they are yet to be reminded and play from a seat
    stale_reminder_id: int | None = None  # a reminder to delete
    own_clocks: bool = False  # so many may be awaited at once, and `awaited` is None
    summons: bool = False  # every player is to be mentioned
    dm_locale: str = ENGLISH_LOCALE

    @property
    def closed(self) -> bool:
        return self.game is None or self.game.closed

    @property
    def has_public_message(self) -> bool:
        return self.game.has_public_message if self.game else self.message_id is not None

    def player_of(self, user_id: int) -> int | None:
        return player_of(self.members, user_id)

    def context_of(self, player: int | None, *, is_manager: bool) -> Context:
        return replace(self.context, manager=player if is_manager else None)

    def turn_of(self, user_id: int) -> int | None:
        return self.game.turn_of(self.player_of(user_id)) if self.game else None

    def picture_key(self, viewer: int | None, menu: str = "") -> object:
        """As `Game.picture_key`, with the table's own notice."""
        if not (self.game and self.own_clocks):
            return None
        return self.game.picture_key(viewer, menu), self.notice, self.context.season_over

    def users(self, players: Iterable[int]) -> set[int]:
        return {self.members[p].user_id for p in players if self.members[p] != ERASED}


def state_of(db: Connection, table: Table, now: float) -> TableState:
    wait = table.game.wait()
    own_clocks = wait.until is not None
    awaited = None if wait.on is None or own_clocks else table.members[wait.on].user_id
    may_remind = table.game.has_seats and wait.remind and not table.reminded
    return TableState(
        table_id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        message_id=table.message_id,
        game=table.game,
        context=Context(
            entropy="",
            settings=table.settings,
            balances=balances(db, table, now),
            season_over=table.season_over,
            season_ends_at=_season_end(db, table),
        ),
        members=table.members,
        # A paused clock starts afresh as soon as this is shown.
        deadline=now + wait.seconds if table.clock_paused else table.deadline,
        version=table.version,
        shown=table.shown,
        wait_version=table.wait_version,
        notice=table.notice,
        picture_is_final=table.game.closed or wait.only_play_again,
        awaited=awaited,
        needs_seat=awaited if may_remind else None,
        stale_reminder_id=table.stale_reminder_id,
        own_clocks=own_clocks,
        summons=table.summons,
        dm_locale=table.dm_locale,
    )


def _season_end(db: Connection, table: Table) -> float | None:
    if not table.game.staked or table.game.takes_seats or table.season_over:
        return None
    return seasons.load(db, table.guild_id, table.season).due_at
