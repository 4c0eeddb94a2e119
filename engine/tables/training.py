"""Deal a member a drill, and count their answer once."""

from random import Random

from msgspec import Struct

from engine.coach.drills import library
from engine.coach.drills.spot import Spot
from engine.store import drills
from engine.store.db.connection import Connection
from engine.store.drills import ALL, Dealt, Record
from engine.structs import replace

_NEWEST = 0.4  # the latest answer's part in `recent_misses`
_MISSED_WEIGHT = 8  # so after one miss, that kind comes about as often as all the others together


class Drill(Struct, frozen=True):
    dealt: Dealt
    spot: Spot
    records: dict[str, Record]

    @property
    def kind(self) -> str:
        return library.kind_of(self.dealt.spot)


def deal(db: Connection, user_id: int, kind: str, deal_id: int, now: float) -> Drill:
    """The spot that is still open, if it is of `kind`, or else a new one."""
    db.lock_member(user_id)
    drill = _load(db, user_id)
    if drill and drill.dealt.move is None and kind in (ALL, drill.kind):
        return drill
    records = drill.records if drill else drills.records(db, user_id)
    spot_id = _next_spot(user_id, _pick_kind(records, deal_id) if kind == ALL else kind, records)
    drills.save_dealt(db, user_id, dealt := Dealt(deal_id, spot_id), now)
    spot = library.find(spot_id)
    assert spot
    return Drill(dealt, spot, records)


def answer(db: Connection, user_id: int, deal_id: int, move: str, now: float) -> Drill | None:
    """Only the first answer to a deal counts. None if that deal is not their latest."""
    db.lock_member(user_id)
    drill = _load(db, user_id)
    if drill is None or drill.dealt.deal_id != deal_id or move not in drill.spot.costs:
        return None
    if drill.dealt.move:
        return drill
    drills.save_dealt(db, user_id, dealt := replace(drill.dealt, move=move), now)
    records = dict(drill.records)
    for kind in (drill.kind, ALL):
        records[kind] = _counted(records.get(kind, Record()), is_right=move == drill.spot.answer)
        drills.save_record(db, user_id, kind, records[kind])
    return Drill(dealt, drill.spot, records)


def _load(db: Connection, user_id: int) -> Drill | None:
    dealt = drills.dealt(db, user_id)
    spot = library.find(dealt.spot) if dealt else None
    return Drill(dealt, spot, drills.records(db, user_id)) if dealt and spot else None


def _pick_kind(records: dict[str, Record], seed: int) -> str:
    misses = (records.get(kind, Record()).recent_misses for kind in library.KINDS)
    return Random(seed).choices(library.KINDS, [1 + _MISSED_WEIGHT * each for each in misses])[0]


def _next_spot(user_id: int, kind: str, records: dict[str, Record]) -> str:
    """Each member starts somewhere else, and sees every spot of a kind before any comes again."""
    ids = library.spot_ids(kind)
    start = Random(user_id).randrange(len(ids))
    return ids[(start + records.get(kind, Record()).answered) % len(ids)]


def _counted(record: Record, *, is_right: bool) -> Record:
    streak = record.streak + 1 if is_right else 0
    return Record(
        answered=record.answered + 1,
        correct=record.correct + is_right,
        streak=streak,
        best_streak=max(record.best_streak, streak),
        recent_misses=round((1 - _NEWEST) * record.recent_misses + _NEWEST * (not is_right), 3),
    )
