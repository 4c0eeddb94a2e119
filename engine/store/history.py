"""Each member's finished rounds."""

import logging
from itertools import zip_longest
from operator import itemgetter

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, func, select

from engine.games.questions import Review
from engine.games.results import Result
from engine.store import history_formats
from engine.store.db.connection import Connection, given, insert_into
from engine.store.history_formats import SavedRound
from engine.store.live_tables import Table
from engine.store.member_rows import Row
from engine.store.members import NO_GUILD
from engine.store.schema import history, live_tables

log = logging.getLogger(__name__)

_PURGED_AT_ONCE = 1000
_MOST_SEARCHED = 1000
_SEARCH_PAGE = 125

_OWNER = given("user_id", "guild_id")
_COLUMNS = ("id", "guild_id", "table_id", "at", "round")
_ROUNDS = select(*history.c[_COLUMNS]).order_by(history.c.id.desc())
_RECENT = _ROUNDS.filter_by(**_OWNER).limit(bindparam("most")).offset(bindparam("skip"))
# A table stays under the id that it was opened with, if its server adds or removes the bot.
_AT_TABLE = (
    _ROUNDS.filter_by(**given("user_id", "table_id"))
    .where(history.c.guild_id.in_(given("guild_id", "no_guild").values()))
    .limit(bindparam("most"))
)
_ONE = _ROUNDS.filter_by(**given("user_id", "id"))
_EVERY = _ROUNDS.filter_by(**given("user_id"))
_COUNT = select(func.count()).select_from(history).filter_by(**_OWNER)
_NEWER = _COUNT.where(history.c.id > bindparam("than"))
_TABLE_IDS = given(*(f"table_{n}" for n in range(25)))
_LIVE = select(live_tables.c.id).where(live_tables.c.id.in_(_TABLE_IDS.values()))
_INSERT = insert_into(history)
# Ids rise with time, so the oldest rounds are found without an index on `at`.
_OLDEST = select(history.c.id).order_by(history.c.id).limit(_PURGED_AT_ONCE)
_PURGE = history.delete().where(history.c.id.in_(_OLDEST), history.c.at < bindparam("cutoff"))


class HistoryRow(Struct, frozen=True):
    id: int
    guild_id: int
    table_id: int
    at: float
    saved: SavedRound  # its decks may still be secret


def add(db: Connection, table: Table, user_id: int, result: Result, now: float) -> None:
    saved = history_formats.encode(table.game.name, table.game.staked, result)
    db.change(
        _INSERT, user_id=user_id, guild_id=table.guild_id, table_id=table.id, at=now, round=saved
    )


def count(db: Connection, guild_id: int, user_id: int) -> int:
    return int(db.value(_COUNT, user_id=user_id, guild_id=guild_id))


def recent(db: Connection, guild_id: int, user_id: int, most: int, skip: int) -> list[HistoryRow]:
    """The newest first."""
    return _decoded(db.rows(_RECENT, user_id=user_id, guild_id=guild_id, most=most, skip=skip))


def count_newer(db: Connection, guild_id: int, user_id: int, round_id: int) -> int:
    return int(db.value(_NEWER, user_id=user_id, guild_id=guild_id, than=round_id))


def latest(db: Connection, guild_id: int, user_id: int, most: int) -> list[Row]:
    """Newest first, for `from_rows`."""
    rows = db.rows(_RECENT, user_id=user_id, guild_id=guild_id, most=most, skip=0)
    return _undecoded(rows)


def at_table(db: Connection, guild_id: int, user_id: int, table_id: int, most: int) -> list[Row]:
    """Newest first. `from_rows` decodes them later, so as not to hold up the database thread."""
    owner = {"user_id": user_id, "guild_id": guild_id, "no_guild": NO_GUILD}
    rows = db.rows(_AT_TABLE, **owner, table_id=table_id, most=most)
    return _undecoded(rows)


def by_id(db: Connection, user_id: int, round_id: int) -> list[HistoryRow]:
    return _decoded(db.rows(_ONE, user_id=user_id, id=round_id))


def everywhere(db: Connection, user_id: int) -> list[HistoryRow]:
    return _decoded(db.rows(_EVERY, user_id=user_id))


def from_rows(rows: list[Row]) -> list[HistoryRow]:
    return _decoded(list(map(itemgetter(*_COLUMNS), rows)))


def still_live(db: Connection, table_ids: set[int]) -> list[int]:
    """Which of these tables are open. They are looked up in batches, to save round trips."""
    ids, found = list(table_ids), []
    for at in range(0, len(ids), len(_TABLE_IDS)):
        asked = dict(zip_longest(_TABLE_IDS, ids[at : at + len(_TABLE_IDS)]))
        found += [table_id for (table_id,) in db.rows(_LIVE, **asked)]
    return found


def reviews(db: Connection, guild_id: int, user_id: int, most: int) -> list[Review]:
    """The reviews of the latest rounds that can be graded, the newest first."""
    found: list[Review] = []
    for skip in range(0, _MOST_SEARCHED, _SEARCH_PAGE):
        rows = db.rows(_RECENT, user_id=user_id, guild_id=guild_id, most=_SEARCH_PAGE, skip=skip)
        saved = (row.saved.result.review for row in _decoded(rows))
        found += [review for review in saved if review and review.graded]
        if len(found) >= most or len(rows) < _SEARCH_PAGE:
            break
    return found[:most]


def purge(db: Connection, cutoff: float) -> bool:
    """Delete some of the rounds from before `cutoff`. True if there may be more."""
    return db.change(_PURGE, cutoff=cutoff) == _PURGED_AT_ONCE


def _undecoded(rows: list[tuple[int, int, int, float, bytes]]) -> list[Row]:
    return [dict(zip(_COLUMNS, row, strict=True)) for row in rows]


def _decoded(rows: list[tuple[int, int, int, float, bytes]]) -> list[HistoryRow]:
    found = []
    for round_id, guild_id, table_id, at, data in rows:
        try:
            found.append(HistoryRow(round_id, guild_id, table_id, at, history_formats.decode(data)))
        except (msgspec.DecodeError, UnicodeError):
            log.error("Round %d of the history is damaged, and was left out.", round_id)
    return found
