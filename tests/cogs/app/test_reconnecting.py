"""The waits that are too long for a test of the real process."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from cogs.app import gateway as gateway_module
from cogs.app.gateway import Gateway
from cogs.app.logins import Logins


@pytest.fixture
def client():
    shard = Mock(**{"is_closed.return_value": False, "is_ws_ratelimited.return_value": False})
    guild = Mock(shard_id=0, unavailable=False, query_members=AsyncMock())
    return Mock(guilds=[guild], shard_count=1, shard_ids=None, get_shard=lambda _: shard)


async def test_the_client_fails_once_no_shard_has_been_connected_for_too_long(client, monkeypatch):
    monkeypatch.setattr(gateway_module, "_OFFLINE_SECONDS", 1.2)
    gateway = Gateway(client)
    watching = asyncio.create_task(gateway.until_failed())
    await asyncio.sleep(0)
    gateway.note_online(0)
    gateway.note_online(1)
    del gateway.online_since[0]
    assert not (await asyncio.wait([watching], timeout=2.5))[0]
    # discord.py reports the second disconnect only once the first shard has reconnected.
    client.get_shard(1).is_closed.return_value = True
    with pytest.raises(ConnectionError):
        await asyncio.wait_for(watching, 15)


async def test_deadlines_that_come_together_share_one_probe(client):
    gateway = Gateway(client)
    gateway.note_online(0)
    assert await asyncio.gather(*(gateway.responds(0) for _ in range(50))) == [True] * 50
    assert client.guilds[0].query_members.await_count == 1


async def test_clocks_run_on_while_discord_py_would_hold_a_probe_back(client):
    client.get_shard(0).is_ws_ratelimited.return_value = True
    client.guilds[0].query_members.side_effect = TimeoutError
    gateway = Gateway(client)
    gateway.note_online(0)
    assert await gateway.responds(0)


async def test_a_closed_shard_is_offline_before_discord_py_reports_it(client):
    gateway = Gateway(client)
    gateway.note_online(0)
    client.get_shard(0).is_closed.return_value = True
    assert not await gateway.responds(0)


async def test_a_wait_for_a_login_goes_on_after_a_try_is_cut_short_and_serves_one_login(client):
    answer = asyncio.Event()

    async def limits():
        await answer.wait()
        return SimpleNamespace(total=1000, remaining=1000)

    client.fetch_session_start_limits = fetch = AsyncMock(side_effect=limits)
    logins = Logins(client)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(logins.take(), 0.01)
    answer.set()
    await logins.take()
    assert fetch.await_count == 1
    await logins.take()
    assert fetch.await_count == 2
