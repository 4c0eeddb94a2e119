"""What a league does by itself: open each week's lobby, pass missed evenings, and end."""

import secrets
from collections.abc import Callable, Collection

from msgspec import Struct

from engine.games.game import Context, Step
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.league import open_lobby
from engine.store import guild_settings, leagues, live_tables, seasons
from engine.store.db.connection import Connection
from engine.store.leagues import Event, League, LeaguePost
from engine.store.live_tables import Table
from engine.store.members import Place
from engine.store.schema import DAY
from engine.store.snapshots import Damaged
from engine.structs import replace
from engine.tables import seeds
from engine.tables.apply_step import apply_step, context_for
from engine.tables.restore import load_safe
from engine.tables.server_settings import allows_games

LOBBY_AHEAD = DAY
_RETRY_SECONDS = 60  # of what Discord is to be told
_WAIT_SECONDS = 5  # between looks at whether the last evening is over
_SHORTEST_LOBBY = 10 * 60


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
        if now >= _opens_at(db, league) and not live_tables.exists(db, league.table_id):
            _open_lobby(db, league, now)
    elif league.stage == "ending" and not live_tables.exists(db, league.table_id):
        league.stage, league.unposted = "ended", (*league.unposted, LeaguePost("champion"))
    _save(db, league, now)
    return Due(league, _wanted_event(db, league))


def mark_told(
    db: Connection, league_id: int, posted: Collection[LeaguePost], event: Event | None, now: float
) -> None:
    """Note the notices that have been posted, and what the server's Events now has."""
    if league := leagues.load(db, league_id):
        league.unposted = tuple(notice for notice in league.unposted if notice not in posted)
        league.event = event
        _save(db, league, now)


def pass_evening(league: League) -> None:
    league.last_at, league.next_at = league.next_at, league.when.next_after(league.next_at)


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
    count = 0
    while league.next_at <= now:
        count += 1
        pass_evening(league)
    if count:
        league.unposted += (LeaguePost("missed", league.last_at, count),)


def _opens_at(db: Connection, league: League) -> float:
    """A day ahead, or once the season has turned, which would call off a lobby for chips."""
    guild_id, usual = league.guild_id, league.next_at - LOBBY_AHEAD
    turns_at = seasons.load(db, guild_id, seasons.current(db, guild_id)).due_at
    if league.terms.buyin and turns_at and turns_at + _SHORTEST_LOBBY < league.next_at:
        return max(usual, turns_at + _WAIT_SECONDS)
    return usual


def _open_lobby(db: Connection, league: League, now: float) -> None:
    settings = guild_settings.load(db, league.guild_id)
    if not allows_games(settings, Place(league.guild_id, league.channel_id, league.parent_id)):
        league.unposted += (LeaguePost("wrong channel", league.next_at),)
        pass_evening(league)
        return
    terms = league.terms if settings.chips else replace(league.terms, buyin=0)
    context = Context(entropy=seeds.new_seed(), settings=settings, now=now)
    step = open_lobby(league.name, terms, league.next_at, league.when.zone, context)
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
    league.table_id = table.id
    pass_evening(league)


def _wanted_event(db: Connection, league: League) -> Event | None:
    lobby = lobby_of(db, league) if league.in_events else None
    return Event(lobby.given_name, lobby.starts_at) if lobby and lobby.starts_at else None


def _save(db: Connection, league: League, now: float) -> None:
    times = [max(_opens_at(db, league), now + _WAIT_SECONDS)] if league.stage == "running" else []
    if league.stage == "ending":
        times.append(now + _WAIT_SECONDS)
    listed = league.event and replace(league.event, id=0)
    if league.unposted or listed != _wanted_event(db, league):
        times.append(now + _RETRY_SECONDS)
    leagues.save(db, league, min(times, default=None))
