"""Each member's finished rounds. A deck leaves here only as a proof, and only once out of play."""

import logging

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, func, select

from engine.cards.proof import Proof, prove
from engine.games.game import Game, Result
from engine.games.questions import Review
from engine.store import live_tables
from engine.store.db.connection import Connection, given, insert_into
from engine.store.live_tables import Damaged, Table
from engine.store.schema import history

log = logging.getLogger(__name__)

_FORMAT = 1
_PURGED_AT_ONCE = 1000
_MOST_SEARCHED = 1000
_SEARCHED_AT_ONCE = 125

_OWNER = given("user_id", "guild_id")
_ROUNDS = select(*history.c["id", "guild_id", "table_id", "at", "round"]).order_by(
    history.c.id.desc()
)
_RECENT = _ROUNDS.filter_by(**_OWNER).limit(bindparam("most")).offset(bindparam("skip"))
_ONE = _ROUNDS.filter_by(**given("user_id", "id"))
_EVERY = _ROUNDS.filter_by(**given("user_id"))
_COUNT = select(func.count()).select_from(history).filter_by(**_OWNER)
_INSERT = insert_into(history)
# Ids rise with time, so the oldest rounds are found without an index on `at`.
_OLDEST = select(history.c.id).order_by(history.c.id).limit(_PURGED_AT_ONCE)
_PURGE = history.delete().where(history.c.id.in_(_OLDEST), history.c.at < bindparam("cutoff"))


class _Saved(Struct, frozen=True):
    """A saved format. It names no other member, so deleting one leaves no trace here."""

    format: int
    game: str
    staked: bool
    result: Result


_DECODER = msgspec.json.Decoder(_Saved)


class PastRound(Struct, frozen=True, kw_only=True):
    id: int
    guild_id: int
    at: float
    game: str
    staked: bool
    result: Result  # without its decks
    proofs: tuple[Proof, ...]
    sealed: bool  # a proof is held back, as its deck is still in play


def add(db: Connection, table: Table, user_id: int, result: Result, now: float) -> None:
    saved = msgspec.json.encode(_Saved(_FORMAT, table.game.name, table.game.staked, result))
    db.change(
        _INSERT, user_id=user_id, guild_id=table.guild_id, table_id=table.id, at=now, round=saved
    )


def count(db: Connection, guild_id: int, user_id: int) -> int:
    return int(db.value(_COUNT, user_id=user_id, guild_id=guild_id))


def recent(
    db: Connection, guild_id: int, user_id: int, most: int, skip: int = 0
) -> list[PastRound]:
    """The newest first."""
    return _read(db, db.rows(_RECENT, user_id=user_id, guild_id=guild_id, most=most, skip=skip))


def reviews(db: Connection, guild_id: int, user_id: int, most: int) -> list[Review]:
    """Those of the latest rounds that can be graded, the newest first."""
    found: list[Review] = []
    for skip in range(0, _MOST_SEARCHED, _SEARCHED_AT_ONCE):
        rows = db.rows(
            _RECENT, user_id=user_id, guild_id=guild_id, most=_SEARCHED_AT_ONCE, skip=skip
        )
        for round_id, *_, data in rows:
            saved = _decoded(round_id, data)
            if saved and saved.result.review and saved.result.review.graded:
                found.append(saved.result.review)
        if len(found) >= most or len(rows) < _SEARCHED_AT_ONCE:
            break
    return found[:most]


def find(db: Connection, user_id: int, round_id: int) -> PastRound | None:
    return next(iter(_read(db, db.rows(_ONE, user_id=user_id, id=round_id))), None)


def everywhere(db: Connection, user_id: int) -> list[PastRound]:
    return _read(db, db.rows(_EVERY, user_id=user_id))


def purge(db: Connection, cutoff: float) -> bool:
    """Delete some of the rounds from before `cutoff`. True if there may be more."""
    return db.change(_PURGE, cutoff=cutoff) == _PURGED_AT_ONCE


def _read(db: Connection, rows: list[tuple[int, int, int, float, bytes]]) -> list[PastRound]:
    live = {table_id: _live_game(db, table_id) for table_id in {row[2] for row in rows}}
    rounds = []
    for round_id, guild_id, table_id, at, data in rows:
        saved, game = _decoded(round_id, data), live[table_id]
        if saved is None:
            continue
        decks = [deck for deck in saved.result.decks if not deck.stacked]
        open_decks = [deck for deck in decks if not (game and game.withholds_proof(deck))]
        rounds.append(
            PastRound(
                id=round_id,
                guild_id=guild_id,
                at=at,
                game=saved.game,
                staked=saved.staked,
                result=replace(saved.result, decks=()),
                proofs=tuple(filter(None, map(prove, open_decks))),
                sealed=len(open_decks) < len(decks),
            )
        )
    return rounds


def _decoded(round_id: int, data: bytes) -> _Saved | None:
    try:
        return _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeError):
        log.error("Round %d of the history is damaged, and was left out.", round_id)
        return None


def _live_game(db: Connection, table_id: int) -> Game | None:
    try:
        table = live_tables.load(db, table_id, lock=False)
    except Damaged:
        return None  # it will never deal again
    return table.game if table else None
