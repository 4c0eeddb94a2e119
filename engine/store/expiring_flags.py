"""Facts that must outlast a member's data, kept as a keyed hash and an expiry, with no id."""

import hmac
from collections.abc import Iterable, Iterator
from typing import Literal

from sqlalchemy import bindparam, select

from engine.store import seasons
from engine.store.db.connection import Connection, given, insert_into
from engine.store.db.shard_lease import IS_LEASE
from engine.store.members import NO_GUILD
from engine.store.schema import DAY, expiring_flags, flag_key

Kind = Literal["daily", "deleted wallet", "exclusion", "deletion", "barred", "server bar"]

_KEY = select(flag_key.c.secret)
_EXPIRY = select(expiring_flags.c.expires_at).filter_by(**given("digest"))
_UPDATE = expiring_flags.update().filter_by(**given("digest")).values(given("expires_at"))
_INSERT = insert_into(expiring_flags)
_IN_FORCE = expiring_flags.select().where(expiring_flags.c.expires_at > bindparam("now"), ~IS_LEASE)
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
    expires_at = until(db, digest(db, kind, user_id, guild_id, season))
    return expires_at if expires_at > now else None


def put(
    db: Connection, kind: Kind, user_id: int, guild_id: int = NO_GUILD, *, until: float
) -> float:
    """Set a flag, and return its expiry. One that is in force is never shortened."""
    return extend(db, digest(db, kind, user_id, guild_id), until)


def until(db: Connection, digest: str) -> float:
    """0 if there is no such flag."""
    return float(db.value(_EXPIRY, digest=digest) or 0)


def extend(db: Connection, digest: str, expires_at: float) -> float:
    expires_at = max(expires_at, until(db, digest))
    db.update_or_insert(_UPDATE, _INSERT, digest=digest, expires_at=expires_at)
    return expires_at


def all_but_daily(db: Connection, now: float) -> list[tuple[str, float]]:
    """Digests and expiries. A flag's kind is not stored, but only /daily's end at a midnight."""
    flags = db.rows(_IN_FORCE, now=now)
    return [(digest, until) for digest, until in flags if not _is_a_coming_midnight(until, now)]


def _is_a_coming_midnight(moment: float, now: float) -> bool:
    """Every zone's midnight is on a quarter of an hour. A change of zone can put it days away."""
    return moment % (15 * 60) == 0 and moment < now + 4 * DAY


def key_id(db: Connection) -> str:
    """Tells this database's key from another's, without giving it away."""
    return _hashed(db.value(_KEY), "key id")[:16]


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, now=now)


def digest(
    db: Connection, kind: Kind, user_id: int, where: int = NO_GUILD, season: int | None = None
) -> str:
    """`where` is a server, or the table from which they are barred."""
    suffix = ""
    if kind == "deleted wallet":
        season = season or seasons.current(db, where)
        suffix = "" if season == seasons.FIRST else f":{season}"  # as before there were seasons
    return _hashed(db.value(_KEY), f"{kind}:{user_id}:{where}{suffix}")


def digests(db: Connection, kind: Kind, user_ids: Iterable[int]) -> Iterator[tuple[str, int]]:
    """Each member's digest for a flag that covers every server, with their id."""
    key = db.value(_KEY)
    return ((_hashed(key, f"{kind}:{user_id}:{NO_GUILD}"), user_id) for user_id in user_ids)


def _hashed(key: str, fact: str) -> str:
    return hmac.digest(key.encode(), fact.encode(), "sha256").hex()
