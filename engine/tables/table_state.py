"""A table as a transaction left it. Its screens are drawn from this, after the commit."""

from functools import cached_property

from msgspec import Struct

from engine.games.game import NEWCOMER, Context, Game
from engine.games.seated import SeatedGame
from engine.store import league_standings, live_tables, seasons
from engine.store.db.connection import Connection
from engine.store.league_standings import LeagueStanding
from engine.store.live_tables import Table
from engine.store.members import ERASED, NO_GUILD, Member
from engine.store.snapshots import Notice, Unposted
from engine.structs import replace
from engine.tables.table_wallets import balances
from engine.text.languages import ENGLISH_LOCALE

LAST_VERSION = 1 << 62  # of a message that is never edited again


class TableState(Struct, frozen=True, kw_only=True, dict=True):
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
    wait_version: int = 0  # the first that shows the present wait; 0 if seats alone show it
    notice: Notice | None = None
    is_final: bool = True  # no timeout will change what it shows
    awaited: int | None = None  # the user whose decision it is
    needs_seat: int | None = None  # the same, if they are yet to be reminded and play from a seat
    stale_reminder_id: int | None = None  # a reminder to delete
    # The users whose turns only their seats show, each with the version in which it began.
    awaited_on_seats: dict[int, int] = {}
    unposted: tuple[Unposted, ...] = ()
    league_id: int = 0
    standings: tuple[LeagueStanding, ...] = ()  # of its league, once it has a result to post
    summons: bool = False  # every player is to be mentioned
    dm_locale: str = ENGLISH_LOCALE
    has_bot: bool = True  # as its place had. If not, only tokens reach its messages.

    @property
    def closed(self) -> bool:
        return self.game is None or self.game.closed

    @property
    def seated_game(self) -> SeatedGame | None:
        return self.game if isinstance(self.game, SeatedGame) else None

    @property
    def has_public_message(self) -> bool:
        if game := self.seated_game:
            return game.has_public_message
        return self.game is not None or self.message_id is not None

    def player_of(self, user_id: int) -> int | None:
        return self._players.get(user_id)

    def player_or_newcomer(self, user_id: int) -> int:
        return self._players.get(user_id, NEWCOMER)

    @cached_property
    def _players(self) -> dict[int, int]:
        return {member.user_id: player for player, member in self.members.items()}

    def context_of(self, player: int | None, *, is_manager: bool) -> Context:
        return replace(self.context, manager=player if is_manager else None)

    def turn_of(self, user_id: int) -> int | None:
        return self.game.turn_of(self.player_of(user_id)) if self.game else None

    def view_key(self, viewer: int | None, menu: str = "") -> object:
        """As `SeatedGame.view_key`, with the table's own notices."""
        key = self.seated_game and self.seated_game.view_key(viewer, menu, self.context)
        return key and (key, self.notice, self.context.season_over)


def state_of(db: Connection, table: Table, now: float) -> TableState:
    if table.game.closed:  # its result names them
        live_tables.load_former_players(db, table)
    clock, wait = table.clock, table.clock.wait
    awaited = None if wait.on is None or wait.on_seats else table.members[wait.on].user_id
    on_seats = {
        table.members[c.wait.on].user_id: c.version
        for c in table.clocks
        if c.wait.on_seats and c.wait.on is not None and table.members[c.wait.on] != ERASED
    }
    may_remind = isinstance(table.game, SeatedGame) and wait.remind and not clock.reminded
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
            in_server=table.guild_id != NO_GUILD,
            season_over=table.season_over,
            deadlines={clock.wait.key: clock.deadline for clock in table.clocks},
            season_ends_at=_season_end(db, table),
        ),
        members=table.members,
        # A paused clock starts afresh as soon as this is shown.
        deadline=now + wait.seconds if clock.paused else clock.deadline,
        version=table.version,
        shown=table.shown,
        wait_version=0 if wait.on_seats else clock.version,
        notice=table.notice,
        is_final=table.game.closed or wait.closes_silently,
        awaited=awaited,
        needs_seat=awaited if may_remind else None,
        stale_reminder_id=table.stale_reminder_id,
        awaited_on_seats=on_seats,
        unposted=table.unposted,
        league_id=table.league_id,
        standings=_standings(db, table),
        summons=table.summons,
        dm_locale=table.dm_locale,
        has_bot=table.has_bot,
    )


def _standings(db: Connection, table: Table) -> tuple[LeagueStanding, ...]:
    if not (table.league_id and table.game.closed and table.unposted):
        return ()
    return league_standings.ranked(db, table.guild_id, table.league_id)


def _season_end(db: Connection, table: Table) -> float | None:
    if not (table.game.staked and table.is_scheduled) or table.season_over:
        return None
    return seasons.load(db, table.guild_id, table.season).due_at
