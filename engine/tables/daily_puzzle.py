"""The day's puzzle: one try for each member and date, whichever server they ask in."""

from msgspec import Struct

from engine.coach.drills import library
from engine.coach.drills.spot import HoldemSpot
from engine.games.guild_settings import GuildSettings
from engine.store import guild_settings, puzzles
from engine.store.db.connection import Connection
from engine.store.members import NO_GUILD, Place
from engine.store.puzzles import Answer, Totals
from engine.store.server_calendar import day_end, day_of
from engine.structs import replace
from engine.tables.server_settings import require_games_allowed
from engine.text.errors import Refused
from engine.text.messages import msg


class Today(Struct, frozen=True):
    """The puzzle, as one member finds it in one server."""

    day: int
    spot: HoldemSpot
    settings: GuildSettings
    answer: Answer | None
    totals: Totals
    tally: dict[str, int]  # empty until they have answered, and outside a server

    @property
    def ends_at(self) -> float:
        return day_end(self.day, self.settings)


def today(db: Connection, guild_id: int, user_id: int, now: float) -> Today:
    settings = guild_settings.load(db, guild_id)
    day = day_of(now, settings)
    made = puzzles.answer(db, user_id, day)
    tally = puzzles.tally(db, guild_id, day) if made and guild_id != NO_GUILD else {}
    return Today(day, library.puzzle_of(day), settings, made, puzzles.totals(db, user_id), tally)


def answer(db: Connection, guild_id: int, user_id: int, day: int, move: str, now: float) -> Today:
    """A second answer, or one to another day's puzzle, changes nothing."""
    db.lock_member(user_id)
    found = today(db, guild_id, user_id, now)
    if found.answer or found.day != day or move not in found.spot.costs:
        return found
    is_right, before = move == found.spot.answer, puzzles.answer(db, user_id, day - 1)
    streak = is_right * (1 + (before.streak if before else 0))
    puzzles.save_answer(db, user_id, day, Answer(guild_id, move, streak))
    # They may have solved tomorrow's already, in a server that is further east.
    while streak and (later := puzzles.answer(db, user_id, day := day + 1)) and later.streak:
        puzzles.save_answer(db, user_id, day, replace(later, streak=(streak := streak + 1)))
    old = found.totals
    new = Totals(old.answered + 1, old.correct + is_right, max(old.best_streak, streak))
    puzzles.save_totals(db, user_id, new)
    return today(db, guild_id, user_id, now)


def share(db: Connection, place: Place, user_id: int, day: int) -> Answer:
    """Note that their result goes to this channel, which a doubled press must not repeat."""
    db.lock_member(user_id)
    require_games_allowed(guild_settings.load(db, place.guild_id), place)
    if (made := puzzles.answer(db, user_id, day)) is None:
        raise Refused(msg("That puzzle is over. /puzzle shows today's."))
    if made.shared_channel_id == place.channel_id:
        raise Refused(msg("You have shared this one here already."))
    puzzles.save_answer(db, user_id, day, replace(made, shared_channel_id=place.channel_id))
    return made


def unshare(db: Connection, user_id: int, day: int) -> None:
    """The result could not be posted, so they may try again."""
    db.lock_member(user_id)
    if made := puzzles.answer(db, user_id, day):
        puzzles.save_answer(db, user_id, day, replace(made, shared_channel_id=None))
