"""Facts that must outlast a member's data, kept as a keyed hash and an expiry, with no id."""

import hmac
from typing import Literal

from sqlalchemy import bindparam, select

from engine.store import seasons
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import NO_GUILD
from engine.store.schema import expiring_flags, flag_key

Kind = Literal["daily", "deleted wallet", "exclusion"]

_KEY = select(flag_key.c.secret)
_EXPIRY = select(expiring_flags.c.expires_at).filter_by(**given("digest"))
_UPDATE = expiring_flags.update().filter_by(**given("digest")).values(given("expires_at"))
_INSERT = insert_into(expiring_flags)
_PURGE = expiring_flags.delete().where(expiring_flags.c.expires_at <= bindparam("now"))


def expiry(
    db: Connection,
    kind: Kind,
    user_id: int,
    guild_id: int = NO_GUILD,
    *,
    now: float,
    season: int | None = None,
) -> float | None:
    """When the flag runs out, or None if there is none in force.

    A deleted wallet's flag belongs to one `season`, by default the present one.
    """
    digest = _digest(db, kind, user_id, guild_id, season)
    expires_at: float | None = db.value(_EXPIRY, digest=digest)
    return expires_at if expires_at and expires_at > now else None


def put(
    db: Connection, kind: Kind, user_id: int, guild_id: int = NO_GUILD, *, until: float
) -> float:
    """Set a flag, and return its expiry. One that is in force is never shortened."""
    digest = _digest(db, kind, user_id, guild_id)
    until = max(until, db.value(_EXPIRY, digest=digest) or 0)
    db.update_or_insert(_UPDATE, _INSERT, digest=digest, expires_at=until)
    return until


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, now=now)


def _digest(
    db: Connection, kind: Kind, user_id: int, guild_id: int, season: int | None = None
) -> str:
    fact = f"{kind}:{user_id}:{guild_id}"
    if kind == "deleted wallet":
        season = season or seasons.current(db, guild_id)
        fact += "" if season == seasons.FIRST else f":{season}"  # as before there were seasons
    return hmac.digest(db.value(_KEY).encode(), fact.encode(), "sha256").hex()
