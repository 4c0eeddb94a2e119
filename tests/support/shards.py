"""Hold shards from a test, as another process would."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

from cogs.app.takeover import claim_for
from engine.store.db.database import Database


@asynccontextmanager
async def claim(url, folder, count=None, ids=None):
    settings = SimpleNamespace(shard_count=count, shard_ids=ids, data_folder=folder)
    made = claim_for(settings, Database(url))
    try:
        yield made
    finally:
        await made.release()
