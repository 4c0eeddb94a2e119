"""A game command: open a table, or bring back the one that the member sits at."""

from contextlib import suppress

from msgspec import Struct

from engine.games import registry
from engine.games.game import GUEST, HOST, Context, Options
from engine.store import guild_settings, live_tables, seasons, seats
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import NO_GUILD, Member, Place
from engine.store.snapshots import Damaged
from engine.tables import seeds
from engine.tables.apply_step import apply_step
from engine.tables.eligibility import require_eligible
from engine.tables.quarantine import quarantine_if_unplayable, require_playable
from engine.tables.restore import load_safe
from engine.tables.running_tables import Running, running_tables
from engine.tables.server_settings import require_games_allowed
from engine.tables.table_state import TableState, state_of
from engine.tables.table_wallets import lock_wallets
from engine.text.errors import Refused
from engine.text.languages import ENGLISH_LOCALE, language_for
from engine.text.messages import msg, plural

_MOST_SCHEDULED = 3  # by one member in one server


class Request(Struct, frozen=True, kw_only=True):
    id: int  # becomes the table's
    place: Place
    member: Member
    family: str
    game: str | None = None
    options: Options = Options()
    guest: Member | None = None
    locale: str = ENGLISH_LOCALE  # the member's
    asks_first: bool = True  # where the channel has a table that the member could join instead


class Opened(Struct, frozen=True):
    table: TableState
    brought_back: bool = False


def open_table(db: Connection, request: Request, now: float) -> Opened | Running | None:
    """None if this command has been carried out before."""
    if live_tables.exists(db, request.id):
        return None
    table_id = seats.table_in_channel(db, request.member.user_id, request.place.channel_id)
    if request.options.starts is not None:  # it takes no seat until then
        _require_few_scheduled(db, request)
        return _deal(db, request, now)
    if table_id is None or not live_tables.exists(db, table_id):  # which locks it
        return _deal(db, request, now)
    return _bring_back(db, table_id, request.id, now)


def bring_back(
    db: Connection, table_id: int, place: Place, member: Member, click_id: int, now: float
) -> Opened | None:
    """As `open_table`, but only for one who sits at this table."""
    held = seats.table_in_channel(db, member.user_id, place.channel_id)
    if held != table_id or not live_tables.exists(db, table_id):
        raise Refused(msg("You are not at that table. /blackjack or /poker starts a game."))
    return _bring_back(db, table_id, click_id, now)


def _require_few_scheduled(db: Connection, request: Request) -> None:
    user_id, scheduled = request.member.user_id, 0
    for table_id in seats.tables_naming(db, user_id):
        with suppress(Damaged):
            table = live_tables.load(db, table_id, lock=False)
            if table and table.guild_id == request.place.guild_id and table.is_scheduled:
                scheduled += table.player_of(user_id) == HOST
    if scheduled >= _MOST_SCHEDULED:
        raise Refused(
            plural(
                "You have {count} tournament waiting to start here, which is the most.",
                "You have {count} tournaments waiting to start here, which is the most.",
                _MOST_SCHEDULED,
            )
        )


def _bring_back(db: Connection, table_id: int, request_id: int, now: float) -> Opened | None:
    try:
        table = load_safe(db, table_id, now)
        assert table
        if request_id in table.carried_out:
            return None
        require_playable(db, table, now)
        table.remember(request_id)
        live_tables.save(db, table, now)
        return Opened(state_of(db, table, now), brought_back=True)
    except Exception as fault:
        return Opened(quarantine_if_unplayable(db, table_id, fault, now))


def _deal(db: Connection, request: Request, now: float) -> Opened | Running:
    place, options = request.place, request.options
    settings = guild_settings.load(db, place.guild_id)
    require_games_allowed(settings, place)
    rules = registry.choose(request.family, request.game, options, settings)
    members = {HOST: request.member, **({GUEST: request.guest} if request.guest else {})}
    for_chips = place.has_wallets and (options.bet, options.buyin) != (None, None)
    if for_chips:  # before the game can refuse them for a lesser reason, such as an empty wallet
        require_eligible(db, place.guild_id, request.member.user_id, settings, now)
    balances = lock_wallets(db, place.guild_id, members, now) if for_chips else None
    context = Context(
        entropy=seeds.new_seed(),
        settings=settings,
        balances=balances,
        now=now,
        language=language_for(request.locale),
    )
    step = rules.start(options, seeds.new_seed(), context)
    if request.asks_first and (running := running_tables(db, place, request.member, step.game)):
        db.undo()  # nothing was asked of their wallet yet
        return running
    table = Table(
        id=request.id,
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        user_install_in=place.user_install_in,
        settings=settings,
        game=step.game,
        members=members,
        next_player=len(members),
        clocks=[],
        moved_at=now,
        started_at=db.started_at,
        balances=balances,
        season=seasons.current(db, place.guild_id) if for_chips else seasons.FIRST,
        dm_locale=request.locale if place.guild_id == NO_GUILD else ENGLISH_LOCALE,
    )
    apply_step(db, table, step, now, seating={})
    live_tables.save(db, table, now)
    return Opened(state_of(db, table, now))
