"""What a league does by itself: open each week's lobby, pass missed evenings, and end."""

import secrets
from collections.abc import Callable, Collection

from msgspec import Struct

from engine.games.game import Context, Step
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.league import open_lobby
from engine.store import guild_settings, leagues, live_tables, seasons
from engine.store.db.connection import Connection
from engine.store.leagues import Event, League, Notice
from engine.store.live_tables import Table
from engine.store.schema import DAY
from engine.store.snapshots import Damaged
from engine.structs import replace
from engine.tables import seeds
from engine.tables.apply_step import apply_step, context_for
from engine.tables.restore import load_safe

LOBBY_AHEAD = DAY
_RETRY_SECONDS = 60  # of what Discord is to be told
_ENDING_SECONDS = 5  # between looks at whether the last evening's result is out


class Due(Struct, frozen=True):
    """A league, and what Discord is to be told of it."""

    league: League
    event: Event | None  # the one that the server's Events should have


def advance(db: Connection, league_id: int, now: float) -> Due | None:
    """Do what is due. The lobby is saved with the league's next date, so each opens once."""
    if not (league := leagues.load(db, league_id)):
        return None
    if league.stage == "running":
        _pass_missed_evenings(league, now)
        if now >= league.next_at - LOBBY_AHEAD:
            _open_lobby(db, league, now)
    elif league.stage == "ending" and not live_tables.exists(db, league.table_id):
        league.stage, league.unposted = "ended", (*league.unposted, Notice("champion"))
    _save(db, league, now)
    return Due(league, _wanted_event(db, league))


def mark_told(
    db: Connection, league_id: int, posted: Collection[Notice], event: Event | None, now: float
) -> None:
    """Note the notices that have been posted, and what the server's Events now has."""
    if league := leagues.load(db, league_id):
        league.unposted = tuple(notice for notice in league.unposted if notice not in posted)
        league.event = event
        _save(db, league, now)


def lobby_of(db: Connection, league: League) -> Tournament | None:
    """Its latest evening, while that is waiting for its start."""
    try:
        table = live_tables.load(db, league.table_id, lock=False)
    except Damaged:
        return None
    game = table.game if table else None
    return game if isinstance(game, Tournament) and game.is_scheduled else None


def change_lobby(
    db: Connection, league: League, change: Callable[[Tournament, Context], Step], now: float
) -> bool:
    """False if no evening is waiting for its start."""
    table = load_safe(db, league.table_id, now) if lobby_of(db, league) else None
    if not (table and isinstance(table.game, Tournament) and table.game.is_scheduled):
        return False
    apply_step(db, table, change(table.game, context_for(db, table, now)), now)
    live_tables.save(db, table, now, redraw_after=0)
    return True


def _pass_missed_evenings(league: League, now: float) -> None:
    count, last = 0, 0.0
    while league.next_at <= now:
        count, last = count + 1, league.next_at
        league.next_at = league.when.next_after(last)
    if count:
        league.unposted += (Notice("missed", last, count),)


def _open_lobby(db: Connection, league: League, now: float) -> None:
    settings = guild_settings.load(db, league.guild_id)
    context = Context(entropy=seeds.new_seed(), settings=settings, now=now)
    step = open_lobby(league.name, league.terms, league.next_at, context)
    table = Table(
        id=secrets.randbits(62),  # no command gives it one
        guild_id=league.guild_id,
        channel_id=league.channel_id,
        settings=settings,
        game=step.game,
        members={},
        next_player=0,
        clocks=[],
        moved_at=now,
        started_at=db.started_at,
        season=seasons.current(db, league.guild_id),
        league_id=league.id,
    )
    apply_step(db, table, step, now)
    live_tables.save(db, table, now, redraw_after=0)  # the sweeper posts what has not been shown
    league.table_id, league.next_at = table.id, league.when.next_after(league.next_at)


def _wanted_event(db: Connection, league: League) -> Event | None:
    lobby = lobby_of(db, league) if league.in_events else None
    return Event(lobby.given_name, lobby.starts_at) if lobby and lobby.starts_at else None


def _save(db: Connection, league: League, now: float) -> None:
    times = [league.next_at - LOBBY_AHEAD] if league.stage == "running" else []
    if league.stage == "ending":
        times.append(now + _ENDING_SECONDS)
    listed = league.event and replace(league.event, id=0)
    if league.unposted or listed != _wanted_event(db, league):
        times.append(now + _RETRY_SECONDS)
    leagues.save(db, league, min(times, default=None))
