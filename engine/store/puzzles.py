"""Answers to the last few days' puzzles, and each member's totals."""

from msgspec import Struct, structs
from sqlalchemy import bindparam, func, select

from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import DAY, puzzle_answers, puzzle_stats

KEPT_DAYS = 7


class Answer(Struct, frozen=True):
    guild_id: int
    move: str
    streak: int
    shared_channel_id: int | None = None


class Totals(Struct, frozen=True):
    answered: int = 0
    correct: int = 0
    best_streak: int = 0


_OWNER, _OWN_DAY = given("user_id"), given("user_id", "day")
_ANSWER = select(*puzzle_answers.c[Answer.__struct_fields__]).filter_by(**_OWN_DAY)
_UPDATE = puzzle_answers.update().filter_by(**_OWN_DAY).values(given(*Answer.__struct_fields__))
_INSERT = insert_into(puzzle_answers)
_TALLY = (
    select(puzzle_answers.c.move, func.count())
    .filter_by(**given("day", "guild_id"))
    .group_by(puzzle_answers.c.move)
)
_PURGE = puzzle_answers.delete().where(puzzle_answers.c.day < bindparam("first_day"))
_TOTALS = select(*puzzle_stats.c[Totals.__struct_fields__]).filter_by(**_OWNER)
_UPDATE_TOTALS = puzzle_stats.update().filter_by(**_OWNER).values(given(*Totals.__struct_fields__))
_INSERT_TOTALS = insert_into(puzzle_stats)


def answer(db: Connection, user_id: int, day: int) -> Answer | None:
    row = db.row(_ANSWER, user_id=user_id, day=day)
    return Answer(*row) if row else None


def save_answer(db: Connection, user_id: int, day: int, made: Answer) -> None:
    db.update_or_insert(_UPDATE, _INSERT, user_id=user_id, day=day, **structs.asdict(made))


def tally(db: Connection, guild_id: int, day: int) -> dict[str, int]:
    """How many in a server chose each move."""
    return dict(db.rows(_TALLY, day=day, guild_id=guild_id))


def totals(db: Connection, user_id: int) -> Totals:
    return Totals(*db.row(_TOTALS, user_id=user_id) or ())


def save_totals(db: Connection, user_id: int, new: Totals) -> None:
    db.update_or_insert(_UPDATE_TOTALS, _INSERT_TOTALS, user_id=user_id, **structs.asdict(new))


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, first_day=int(now // DAY) - KEPT_DAYS)
