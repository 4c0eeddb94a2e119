"""Wait until no other process has this one's shards."""

import asyncio
import logging
from contextlib import suppress

from cogs.app import logs
from cogs.app.health import Health, PortUnusable
from engine.settings import Settings
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.shard_claims import Claim, shard_names
from engine.store.db.shard_lease import ShardLease
from engine.store.db.shard_locks import ShardLocks

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5


def claim_for(settings: Settings, database: Database) -> Claim:
    names = shard_names(settings.shard_count, settings.shard_ids)
    if database.path:
        return ShardLocks(database, database.path, names)
    return ShardLease(database, settings.data_folder, names)


async def wait_for_shards(claim: Claim, health: Health) -> None:
    if await claim.take():
        return
    logs.startup_log.info("Another process has these shards. Waiting to take over when it ends.")
    fault = None
    while True:
        with suppress(PortUnusable):  # the other may have the port too, and answers on it
            await health.listen()
        await asyncio.sleep(_LOOK_SECONDS)
        try:
            if await claim.take():
                logs.startup_log.info("The other process has ended. Taking over.")
                return
            fault = None
        except Unavailable as outage:
            if not fault:
                log.warning("Still waiting. %s", outage)
            fault = outage
