"""Bring the database and the privacy log to agree, when either is older than the other."""

from functools import partial

from engine.store import expiring_flags, member_rows
from engine.store.db.connection import Connection
from engine.store.db.workers import Store
from engine.store.expiring_flags import Kind
from engine.store.privacy_log import Entry
from engine.tables import privacy

_CHECKED_AT_ONCE = 500
_KINDS: tuple[Kind, ...] = ("exclusion", "deletion")


async def replay(store: Store, entries: list[Entry], now: float) -> int:
    """Returns how many breaks and deletions the database lacked."""
    missing: list[Entry] = []
    for at in range(0, len(entries), _CHECKED_AT_ONCE):
        missing += await store.read(partial(_missing, entries=entries[at : at + _CHECKED_AT_ONCE]))
    users = await store.read(partial(_users_by_digest, entries=missing)) if missing else {}
    for entry in missing:
        job = partial(_replay_some, entry=entry, found=users.get(entry.digest), now=now)
        while await store.write(0, job):
            pass
    return sum(entry.kind != "unknown" or entry.digest in users for entry in missing)


def unlogged(db: Connection, entries: list[Entry], now: float) -> list[Entry]:
    """The flags that may be breaks or deletions, and are not among `entries`."""
    key_id, logged = expiring_flags.key_id(db), {entry.digest: entry.until for entry in entries}
    return [
        Entry("unknown", key_id, digest, until)
        for digest, until in expiring_flags.all_but_daily(db, now)
        if until > logged.get(digest, 0)
    ]


def _missing(db: Connection, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if expiring_flags.until(db, entry.digest) < entry.until]


def _users_by_digest(db: Connection, entries: list[Entry]) -> dict[str, tuple[Kind, int]]:
    """A hash cannot be undone, so each member of the database is hashed in turn."""
    wanted, everyone = {entry.digest for entry in entries}, member_rows.everyone(db)
    return {
        digest: (kind, user_id)
        for kind in _KINDS
        for digest, user_id in expiring_flags.digests(db, kind, everyone)
        if digest in wanted
    }


def _replay_some(db: Connection, entry: Entry, found: tuple[Kind, int] | None, now: float) -> bool:
    """True if there is more to do."""
    if found:
        kind, user_id = found
        db.lock_member(user_id)
        if not _missing(db, [entry]):  # another process got there first
            return False
        if kind == "exclusion":
            privacy.leave_staked_tables(db, user_id, now)
        elif privacy.erase_some(db, user_id, now, asked_at=entry.until - privacy.DELETION_SECONDS):
            return True
    expiring_flags.extend(db, entry.digest, entry.until)
    return False
