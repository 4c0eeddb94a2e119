"""What a manager does to a league: start, change, skip and end it."""

from msgspec import Struct

from engine.games.common import CHIPS_OFF
from engine.games.game import Context, Options
from engine.games.guild_settings import LEAST_BET
from engine.games.poker.table.options import COMPUTERS_ARE_PRACTICE
from engine.games.poker.tournament.league import Terms, moved, skipped
from engine.games.poker.tournament.options import read_speed, read_stack, read_variant
from engine.store import guild_settings, leagues, moderation_log
from engine.store.db.connection import Connection
from engine.store.leagues import League, LeaguePost
from engine.store.members import Place
from engine.store.moderation_log import Action, Order
from engine.store.schema import DAY
from engine.structs import replace
from engine.tables.league_evenings import change_lobby, lobby_of, pass_evening
from engine.tables.server_settings import require_games_allowed
from engine.text.amounts import read_amount
from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import msg, plural, typed
from engine.text.weekly import Weekly, read_weekly

_MOST_RUNNING = 10  # in a server
_HALF_WEEK = 3.5 * DAY
_NO_LEAGUE = msg("This server has no league. Someone with Manage Server can use /league start.")
_ENDED = msg("That league has ended.")


class LeagueCommand(Struct, frozen=True, kw_only=True):
    """What was typed. None leaves a thing as it is."""

    order: Order
    place: Place
    language: Language
    league: str | None = None  # which one: its id, or its name
    when: str | None = None
    options: Options = Options()
    role_id: int | None = None
    in_events: bool | None = None
    moves_here: bool = False


def find(db: Connection, guild_id: int, named: str | None) -> League:
    """With no name, the server's only running league, or else the one that was started last."""
    every = leagues.of_guild(db, guild_id)
    if named is not None:
        key = _key(named)
        if not (every := [each for each in every if key in (str(each.id), _key(each.name))]):
            raise Refused(msg("This server has no league of that name. Pick one from the list."))
    if not every:
        raise Refused(_NO_LEAGUE)
    running = [each for each in every if each.stage == "running"]
    if len(running) > 1:
        raise Refused(
            msg(
                'This server has several leagues. Pick one with "{option}".', option=typed("league")
            )
        )
    return (running or every)[0]


def start(db: Connection, command: LeagueCommand, now: float) -> League:
    place, name = command.place, command.options.name or ""
    db.lock_guild(place.guild_id, shared=False)
    if league := leagues.load(db, command.order.id):
        return league
    settings = guild_settings.load(db, place.guild_id)
    require_games_allowed(settings, place)
    if (
        sum(each.stage == "running" for each in leagues.of_guild(db, place.guild_id))
        >= _MOST_RUNNING
    ):
        raise Refused(
            plural(
                "A server can run {count} league at once.",
                "A server can run {count} leagues at once.",
                _MOST_RUNNING,
            )
        )
    when = read_weekly(command.when or "", command.language, settings.timezone)
    league = League(
        id=command.order.id,
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        parent_id=place.parent_id,
        name=name,
        when=when,
        terms=Terms(),
        next_at=when.next_after(now),
    )
    _apply(db, league, command)
    return _save(db, league, command, "start league", now)


def change(db: Connection, command: LeagueCommand, now: float) -> League:
    """A new time moves a lobby that is open. Its other terms stay, since players have paid."""
    league, settings = _running(db, command), guild_settings.load(db, command.place.guild_id)
    if moderation_log.was_carried_out(db, command.order):
        return league
    if command.moves_here:
        require_games_allowed(settings, command.place)
        league.channel_id, league.parent_id = command.place.channel_id, command.place.parent_id
    if command.when is not None:
        # A server that has set no zone must not pull its league into UTC.
        zone = league.when.zone if settings.timezone == "UTC" else settings.timezone
        _reschedule(db, league, read_weekly(command.when, command.language, zone), now)
    _apply(db, league, command)
    return _save(db, league, command, "change league", now)


def skip(db: Connection, command: LeagueCommand, now: float) -> League:
    """The next evening, with a refund if its lobby is open."""
    league = _running(db, command)
    if moderation_log.was_carried_out(db, command.order):
        return league
    if not change_lobby(db, league, skipped, now):
        league.unposted += (LeaguePost("skipped", league.next_at),)
        pass_evening(league)
    return _save(db, league, command, "skip league", now)


def end(db: Connection, command: LeagueCommand, now: float) -> League:
    """An evening that is being played still counts. One that has not begun is refunded."""
    league = _running(db, command)
    change_lobby(db, league, skipped, now)
    league.stage = "ending"
    return _save(db, league, command, "end league", now)


def next_evening(db: Connection, league: League) -> float | None:
    if league.stage != "running":
        return None
    lobby = lobby_of(db, league)
    return lobby.starts_at if lobby else league.next_at


def require_running(league: League) -> League:
    if league.stage != "running":
        raise Refused(_ENDED)
    return league


def _running(db: Connection, command: LeagueCommand) -> League:
    league = leagues.load(db, find(db, command.place.guild_id, command.league).id)
    assert league
    return require_running(league)


def _reschedule(db: Connection, league: League, when: Weekly, now: float) -> None:
    """A week has one evening, so one that was played or skipped does not come back."""
    if when == league.when:
        return
    league.when, nearest = when, when.next_after(league.last_at - _HALF_WEEK)
    if nearest > now and change_lobby(
        db, league, lambda lobby, context: moved(lobby, nearest, when.zone, context), now
    ):
        league.last_at = nearest
    league.next_at = when.next_after(max(now, league.last_at + _HALF_WEEK))


def _save(
    db: Connection, league: League, command: LeagueCommand, action: Action, now: float
) -> League:
    leagues.save(db, league, now)
    moderation_log.add(db, command.order, action, now, settings={"league": league.name})
    return league


def _apply(db: Connection, league: League, command: LeagueCommand) -> None:
    if (name := command.options.name) is not None:
        _require_free_name(db, league, name)
        league.name = name
    settings = guild_settings.load(db, league.guild_id)
    context = Context(entropy="", settings=settings, language=command.language)
    league.terms = _terms(league.terms, command.options, context)
    if command.role_id is not None:
        league.role_id = command.role_id
    if command.in_events is not None:
        league.in_events = command.in_events


def _terms(terms: Terms, given: Options, context: Context) -> Terms:
    if given.buyin is not None:
        high = context.settings.max_buyin
        allowed = msg(
            "A buy-in can be {low} to {high} chips, or 0 to practise.", low=LEAST_BET, high=high
        )
        buyin = read_amount(
            given.buyin, context.language, low=0, high=high, holding=None, allowed=allowed
        )
        if 0 < buyin < LEAST_BET:
            raise Refused(allowed)
        if buyin and not context.settings.chips:
            raise Refused(CHIPS_OFF)
        terms = replace(terms, buyin=buyin)
    terms = replace(
        terms,
        variant_name=terms.variant_name if given.game is None else read_variant(given),
        stack=terms.stack if given.stack is None else read_stack(given, context),
        speed=terms.speed if given.speed is None else read_speed(given),
        late=terms.late if given.late is None else given.late,
        computers=terms.computers if given.computers is None else given.computers,
    )
    if terms.buyin and terms.computers:
        raise Refused(COMPUTERS_ARE_PRACTICE)
    return terms


def _require_free_name(db: Connection, league: League, name: str) -> None:
    if not _key(name):
        raise Refused(msg("A league needs a name."))
    for other in leagues.of_guild(db, league.guild_id):
        if other.id != league.id and other.stage == "running" and _key(other.name) == _key(name):
            raise Refused(msg("A league of that name is already running here."))


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
