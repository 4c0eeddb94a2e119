"""The spot that /train last dealt each member, and their record in each kind."""

from msgspec import Struct, structs
from sqlalchemy import bindparam, select

from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import DAY, dealt_drills, drill_stats

ALL = "all"  # the record of every kind together
KEPT_DAYS = 30


class Dealt(Struct, frozen=True):
    deal_id: int
    spot: str
    move: str | None = None


class Record(Struct, frozen=True):
    answered: int = 0
    correct: int = 0
    streak: int = 0
    best_streak: int = 0
    recent_misses: float = 0


_OWNER = given("user_id")
_DEALT = select(*dealt_drills.c[Dealt.__struct_fields__]).filter_by(**_OWNER)
_UPDATE_DEALT = (
    dealt_drills.update().filter_by(**_OWNER).values(given(*Dealt.__struct_fields__, "at"))
)
_INSERT_DEALT = insert_into(dealt_drills)
_PURGE = dealt_drills.delete().where(dealt_drills.c.at < bindparam("cutoff"))
_RECORDS = select(*drill_stats.c[("kind", *Record.__struct_fields__)]).filter_by(**_OWNER)
_UPDATE_RECORD = (
    drill_stats.update()
    .filter_by(**given("user_id", "kind"))
    .values(given(*Record.__struct_fields__))
)
_INSERT_RECORD = insert_into(drill_stats)


def dealt(db: Connection, user_id: int) -> Dealt | None:
    row = db.row(_DEALT, user_id=user_id)
    return Dealt(*row) if row else None


def save_dealt(db: Connection, user_id: int, deal: Dealt, now: float) -> None:
    values = structs.asdict(deal)
    db.update_or_insert(_UPDATE_DEALT, _INSERT_DEALT, user_id=user_id, at=now, **values)


def records(db: Connection, user_id: int) -> dict[str, Record]:
    return {kind: Record(*row) for kind, *row in db.rows(_RECORDS, user_id=user_id)}


def save_record(db: Connection, user_id: int, kind: str, record: Record) -> None:
    values = structs.asdict(record)
    db.update_or_insert(_UPDATE_RECORD, _INSERT_RECORD, user_id=user_id, kind=kind, **values)


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, cutoff=now - KEPT_DAYS * DAY)
