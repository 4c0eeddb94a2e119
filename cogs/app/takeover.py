"""Wait until no other process has this one's shards, and no restore is under way."""

import asyncio
import logging

from cogs.app import logs
from cogs.app.discord_faults import Unreachable
from cogs.app.health import Health
from cogs.app.logins import rest_login
from engine.settings import Settings
from engine.store.db.database import Database
from engine.store.db.errors import Restoring, Unavailable
from engine.store.db.integrity import require_whole
from engine.store.db.restoring import unfinished
from engine.store.db.shard_claims import Claim, shard_names
from engine.store.db.shard_lease import ShardLease
from engine.store.db.shard_locks import ShardLocks
from engine.store.db.upgrade import revision_of

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5
_LOGIN_SECONDS = 5
_HANDOVER_SECONDS = 10
_RESTORE = "Waiting for the restore to end."
_OTHER = "Another process has these shards. Waiting to take over when it ends."


def claim_for(settings: Settings, database: Database) -> Claim:
    names = shard_names(settings.shard_count, settings.shard_ids)
    if database.path:
        return ShardLocks(database, database.path, names)
    return ShardLease(database, settings.data_folder, names)


async def take_shards(database: Database, claim: Claim) -> bool:
    """Try once, and log the reason if this process has to wait."""
    if restore := await unfinished_restore(database):
        log.warning("%s %s", _RESTORE, restore)
    elif await claim.take():
        return True
    else:
        logs.startup_log.info(_OTHER)
    return False


async def wait_for_shards(database: Database, claim: Claim) -> None:
    last_fault = None
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        try:
            if restore := await unfinished_restore(database):
                raise restore
            if await claim.take():
                break
            last_fault = None
        except Unavailable as fault:
            if str(fault) != last_fault:
                log.warning("Still waiting. %s", last_fault := str(fault))
    logs.startup_log.info("The wait is over. Taking over the shards.")
    await asyncio.to_thread(require_whole, database)  # the file may have been replaced


async def answer_while_waiting(token: str, health: Health, *, was_replaced: bool) -> None:
    """Serve /healthz once the token works: a platform stops the old process at the first 200."""
    if was_replaced:  # give the process that took over time to get the port
        await asyncio.sleep(_HANDOVER_SECONDS)
    while True:
        try:
            async with rest_login(token):
                break
        except Unreachable as outage:
            log.warning("Could not check the token, and will try again. %s", outage)
            await asyncio.sleep(_LOGIN_SECONDS)
    health.listen_when_free()
    await asyncio.Event().wait()


async def unfinished_restore(database: Database) -> Restoring | None:
    """Call this only once the database has had a schema. A missing one then means a restore."""
    try:
        if not database.path and await asyncio.to_thread(revision_of, database) is None:
            return unfinished(database, "it has no tables")
    except Restoring as restore:
        return restore
    except Unavailable:
        pass  # the next use of the database reports it
    return None
