"""A member's say over their own data, in every server at once. docs/privacy.md describes it."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import Table as SqlTable

from engine.store import expiring_flags, history, live_tables, schema, seats
from engine.store.db.connection import Connection, given
from engine.store.live_tables import Damaged
from engine.store.members import ERASED, NO_GUILD
from engine.store.wallets import DAY
from engine.tables import apply_step, quarantine

# Seven days of /daily bring more than a new wallet holds, so waiting it out gains nothing.
DELETED_WALLET_DAYS = 7

_OWNER = given("user_id")
_LISTED = (schema.wallets, schema.ledger, schema.stats, schema.seats)
_SELECT = {t: t.select().filter_by(**_OWNER).order_by(*t.primary_key) for t in _LISTED}
_DELETE = [table.delete().filter_by(**_OWNER) for table in (*_LISTED, schema.history)]


def export(db: Connection, user_id: int, now: float, asked_in: int = NO_GUILD) -> bytes:
    """All that can be traced to a member, as JSON. Of a live table it gives only the seat."""
    listed = {table.name: _rows(db, table, user_id) for table in _LISTED}
    rounds = [_readable(msgspec.to_builtins(r)) for r in history.everywhere(db, user_id)]
    excluded = expiring_flags.expiry(db, "exclusion", user_id, now=now)
    data = {
        "user_id": str(user_id),
        "excluded_until": excluded and _moment(excluded),
        "markers": _markers(db, user_id, asked_in, now),
        **listed,
        "history": rounds,
    }
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


def exclude(db: Connection, user_id: int, days: int, now: float) -> float:
    """Bar a member from betting, and take them from staked tables. Returns when the bar ends."""
    _leave_tables(db, user_id, now, erase=False)
    return expiring_flags.put(db, "exclusion", user_id, until=now + days * DAY)


def erase(db: Connection, user_id: int, now: float) -> None:
    """Settle what can be settled without hurrying others, then delete the member's data."""
    _leave_tables(db, user_id, now, erase=True)
    for _, guild_id, *_ in db.rows(_SELECT[schema.wallets], user_id=user_id):
        expiring_flags.put(
            db, "deleted wallet", user_id, guild_id, until=now + DELETED_WALLET_DAYS * DAY
        )
    for statement in _DELETE:
        db.change(statement, user_id=user_id)
    quarantine.forget(db, user_id)
    db.scrub_after_commit()


def _leave_tables(db: Connection, user_id: int, now: float, *, erase: bool) -> None:
    db.lock_member(user_id)
    for table_id in seats.tables_naming(db, user_id):
        try:
            table = live_tables.load(db, table_id)
        except Damaged as fault:
            quarantine.set_aside(db, table_id, fault, now)
            continue
        if table is None or (player := table.player_of(user_id)) is None:
            continue
        if not (erase or table.game.staked):
            continue
        if not table.game.closed:
            seating = seats.seating(table)
            step = table.game.dismiss(player, apply_step.context(db, table, now))
            apply_step.apply_step(db, table, step, seating, now)
        if erase and player in table.members:
            table.members[player] = ERASED
        # The table may be another process's, so its own sweeper is left to show the change,
        # and to remove a reminder that is out of date.
        table.reminder_id = table.reminder_id or table.spent_reminder_id
        live_tables.save(db, table, now, repaint_after=0)


def _markers(db: Connection, user_id: int, asked_in: int, now: float) -> list[dict[str, str]]:
    """A marker names no server, so it can be found only for a server that is known."""
    known = {guild_id for _, guild_id, *_ in db.rows(_SELECT[schema.wallets], user_id=user_id)}
    kinds: tuple[expiring_flags.Kind, ...] = ("daily", "deleted wallet")
    return [
        {"kind": kind, "guild_id": str(guild_id), "until": _moment(until)}
        for guild_id in sorted(known | {asked_in})
        for kind in kinds
        if (until := expiring_flags.expiry(db, kind, user_id, guild_id, now=now))
    ]


def _rows(db: Connection, table: SqlTable, user_id: int) -> list[dict[str, Any]]:
    rows = db.rows(_SELECT[table], user_id=user_id)
    return [_readable(dict(zip(table.c.keys(), row, strict=True))) for row in rows]


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    row.pop("user_id", None)
    # Discord's ids are too large for a JavaScript number, so they are written as text.
    ids = {name: str(value) for name, value in row.items() if name.endswith("_id") and value}
    return row | ids | ({"at": _moment(row["at"])} if "at" in row else {})


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
