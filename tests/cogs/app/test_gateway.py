import asyncio
from types import SimpleNamespace

import pytest

from cogs.app import gateway


async def test_the_client_fails_though_only_one_of_its_closed_shards_has_said_so(monkeypatch):
    """discord.py reports the second disconnect only once the first shard has reconnected."""
    monkeypatch.setattr(gateway, "_OFFLINE_SECONDS", 1.5)
    closed = SimpleNamespace(is_closed=lambda: True)
    watch = gateway.Gateway(SimpleNamespace(get_shard=lambda shard_id: closed))
    watching = asyncio.create_task(watch.until_failed())
    await asyncio.sleep(0)
    for shard_id in (0, 1):
        watch.note_online(shard_id)
    del watch.online_since[0]
    with pytest.raises(ConnectionError):
        await asyncio.wait_for(watching, 15)
