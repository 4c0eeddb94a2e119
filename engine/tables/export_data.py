"""All that can be traced to a member, as the JSON that /privacy sends."""

import asyncio
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from engine.store import bars, expiring_flags, member_rows, moderation_log
from engine.store.db.connection import Connection
from engine.store.db.workers import Store
from engine.store.history_formats import in_english
from engine.store.member_pages import pages
from engine.store.member_rows import Row, Span
from engine.store.members import NO_GUILD
from engine.store.schema import history, ledger
from engine.store.server_calendar import date_of
from engine.tables import past_rounds
from engine.tables.export_files import ExportFiles, as_json
from engine.tables.past_rounds import PastRound


class Part(Struct, frozen=True):
    gzipped: bytes
    is_last: bool


def export_data(db: Connection, user_id: int, now: float, asked_in: int = NO_GUILD) -> bytes:
    """In one job, for a member with few rows. Of a live table it gives only the seat."""
    data = _without_rounds(db, user_id, now, asked_in, with_ledger=True)
    return as_json(data | {"history": list(map(_round, past_rounds.everywhere(db, user_id)))})


async def export_in_parts(
    store: Store, user_id: int, now: float, asked_in: int, most_bytes: int
) -> AsyncIterator[Part]:
    """The same, in many short jobs, and in as few files of `most_bytes` as will hold it."""

    def begin(db: Connection) -> tuple[dict[str, Any], list[Span], list[Span]]:
        # Rows that come later are left out, so the ledger adds up to the wallets as they are here.
        outline = _without_rounds(db, user_id, now, asked_in, with_ledger=False)
        spans = partial(member_rows.spans, db, user_id=user_id)
        return outline, spans(ledger), spans(history)

    outline, movements, rounds = await store.read(begin)
    files = ExportFiles(outline, most_bytes)

    def add_movements(rows: list[Row]) -> list[bytes]:
        return files.add("ledger", list(map(_readable, rows)))

    def add_rounds(played: list[PastRound]) -> list[bytes]:
        return files.add("history", list(map(_round, played)))

    async for rows in pages(store, ledger, user_id, movements):
        for file in await asyncio.to_thread(add_movements, rows):
            yield Part(file, is_last=False)
    async for rows in pages(store, history, user_id, rounds):
        played = await store.read(partial(past_rounds.from_rows, rows=rows))
        for file in await asyncio.to_thread(add_rounds, played):
            yield Part(file, is_last=False)
    yield Part(files.finish(), is_last=True)


def _without_rounds(
    db: Connection, user_id: int, now: float, asked_in: int, *, with_ledger: bool
) -> dict[str, Any]:
    tables = member_rows.by_table(db, user_id, with_ledger=with_ledger)
    excluded = expiring_flags.expiry(db, "exclusion", user_id, now=now)
    deleted = expiring_flags.expiry(db, "deletion", user_id, now=now)
    return {
        "user_id": str(user_id),
        "excluded_until": excluded and _moment(excluded),
        "deletion_remembered_until": deleted and _moment(deleted),
        "markers": _flags(db, user_id, asked_in, now),
        "barred_in": _bars(db, user_id, asked_in),
        "moderation_log": list(map(_readable, moderation_log.naming(db, user_id))),
        **{name: list(map(_readable, rows)) for name, rows in tables.items()},
        "history": [],
    }


def _flags(db: Connection, user_id: int, asked_in: int, now: float) -> list[dict[str, str]]:
    """A flag names no server, so it can be found only for a server that is known."""
    kinds: tuple[expiring_flags.Kind, ...] = ("daily", "deleted wallet")
    return [
        {"kind": kind, "guild_id": str(guild_id), "until": _moment(until)}
        for guild_id in sorted({*member_rows.wallet_guilds(db, user_id), asked_in})
        for kind in kinds
        if (until := expiring_flags.expiry(db, kind, user_id, guild_id, now=now))
    ]


def _bars(db: Connection, user_id: int, asked_in: int) -> list[str]:
    """After a deletion a bar is only a hash, and can be found only for a server that is known."""
    known = {*bars.servers_naming(db, user_id), *member_rows.wallet_guilds(db, user_id), asked_in}
    return [str(guild_id) for guild_id in sorted(known) if bars.is_barred(db, guild_id, user_id)]


def _round(played: PastRound) -> dict[str, Any]:
    fields = zip(played.__struct_encode_fields__, msgspec.structs.astuple(played), strict=True)
    return _readable(dict(fields) | {"result": in_english(played.result)})


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    row.pop("user_id", None)
    # Discord's ids are too large for a JavaScript number, so they are written as text.
    ids = {name: str(value) for name, value in row.items() if name.endswith("_id") and value}
    times = {name: _moment(row[name]) for name in ("at", "absent_at") if row.get(name) is not None}
    day = {"day": date_of(row["day"]).isoformat()} if "day" in row else {}
    return row | ids | times | day


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
