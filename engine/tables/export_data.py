"""All that can be traced to a member, as the JSON file that /privacy sends."""

from datetime import UTC, datetime
from typing import Any

import msgspec

from engine.store import expiring_flags, member_rows
from engine.store.db.connection import Connection
from engine.store.history_formats import in_english
from engine.store.members import NO_GUILD
from engine.tables import past_rounds
from engine.tables.past_rounds import PastRound


def export_data(db: Connection, user_id: int, now: float, asked_in: int = NO_GUILD) -> bytes:
    """Of a live table it gives only the seat."""
    tables = member_rows.by_table(db, user_id)
    excluded = expiring_flags.expiry(db, "exclusion", user_id, now=now)
    data = {
        "user_id": str(user_id),
        "excluded_until": excluded and _moment(excluded),
        "markers": _flags(db, user_id, asked_in, now),
        **{name: list(map(_readable, rows)) for name, rows in tables.items()},
        "history": list(map(_round, past_rounds.everywhere(db, user_id))),
    }
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


def _flags(db: Connection, user_id: int, asked_in: int, now: float) -> list[dict[str, str]]:
    """A flag names no server, so it can be found only for a server that is known."""
    kinds: tuple[expiring_flags.Kind, ...] = ("daily", "deleted wallet")
    return [
        {"kind": kind, "guild_id": str(guild_id), "until": _moment(until)}
        for guild_id in sorted({*member_rows.wallet_guilds(db, user_id), asked_in})
        for kind in kinds
        if (until := expiring_flags.expiry(db, kind, user_id, guild_id, now=now))
    ]


def _round(played: PastRound) -> dict[str, Any]:
    fields = zip(played.__struct_encode_fields__, msgspec.structs.astuple(played), strict=True)
    return _readable(dict(fields) | {"result": in_english(played.result)})


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    row.pop("user_id", None)
    # Discord's ids are too large for a JavaScript number, so they are written as text.
    ids = {name: str(value) for name, value in row.items() if name.endswith("_id") and value}
    return row | ids | ({"at": _moment(row["at"])} if "at" in row else {})


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
