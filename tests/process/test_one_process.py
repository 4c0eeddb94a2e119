"""One process a shard: a second waits, and takes over. Each folder stands for a machine."""

import asyncio
import shutil
import socket
import time

import aiohttp
import psutil
import pytest

from engine.store.db import backups
from engine.store.db.database import Database
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import open_database, revision_of
from tests.process.conftest import DEADLINE, HASTE
from tests.process.running_bot import RunningBot, choices, press
from tests.support import postgres
from tests.support.loopback import Loopback, until
from tests.support.reference import FIXTURES
from tests.support.shards import claim

WAITING = "Waiting to take over"


@pytest.fixture(params=["sqlite", "postgresql", "pgbouncer"])
def url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/croupier.db"
    else:
        fresh = (
            postgres.pooled_database if request.param == "pgbouncer" else postgres.fresh_database
        )
        with fresh() as url:
            yield url


@pytest.fixture
def elsewhere(tmp_path):
    (folder := tmp_path / "another machine").mkdir()
    return folder


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


async def answers(port, status, body):
    async with asyncio.timeout(30):
        while True:
            try:
                async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
                    if (response.status, await response.json()) == (status, body):
                        return
            except aiohttp.ClientError:
                pass
            await asyncio.sleep(0.05)


async def waiting(discord, folder, settings):
    attempts = len(discord.gateway.attempts)
    bot = discord.spawn(folder, settings)
    await until(lambda: WAITING in bot.log or "Connected" in bot.log, timeout=60)
    assert len(discord.gateway.attempts) == attempts, bot.log
    return bot


async def test_a_second_waits_and_takes_the_hand_over_after_a_kill_and_after_a_stop(
    url, discord, tmp_path, elsewhere
):
    settings = {"DATABASE_URL": url, "HEALTH_PORT": (port := free_port())}
    first = await discord.launch(tmp_path, {"DATABASE_URL": url})
    ann, table = await RunningBot(discord, first).casino()
    second = await waiting(discord, elsewhere, settings)
    await answers(port, 200, {"waiting": True})
    assert len(discord.gateway.attempts) == 1

    first.kill()
    await second.ready()
    await answers(port, 200, {"gateway": True, "database": True})
    third = await waiting(discord, tmp_path, settings)  # which finds the port taken
    assert await second.terminate() == 0
    await third.ready()
    await answers(port, 200, {"gateway": True, "database": True})
    await press(ann, table, "stand")
    assert "again" in choices(table)
    await RunningBot(discord, third).check()
    assert "WARNING" not in second.log + third.log


async def test_one_with_a_wrong_token_stops_and_never_passes_for_healthy(discord, tmp_path):
    open_database(url := f"sqlite:///{tmp_path}/croupier.db")
    async with claim(url, tmp_path) as earlier:
        assert await earlier.take()
        bot = discord.spawn(tmp_path, {"DISCORD_TOKEN": "wrong", "HEALTH_PORT": free_port()})
        assert await bot.exited() == 2
    assert ("rejected DISCORD_TOKEN" in bot.log, "/healthz" in bot.log) == (True, False)


async def test_one_that_waits_opens_a_copy_that_was_put_beside_the_others_log(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    (backup,) = await until(lambda: backups.listed(running.database.path))
    second = await waiting(discord, tmp_path, {})
    await running.casino()
    shutil.copy(backup.file, running.database.path)
    await second.ready()
    assert running.sql("SELECT * FROM wallets") == []
    await RunningBot(discord, second).check()


async def test_one_that_waits_migrates_nothing_and_stops_cleanly(discord, tmp_path):
    url = f"sqlite:///{shutil.copy(FIXTURES / 'database-2.sqlite3', tmp_path / 'croupier.db')}"
    async with claim(url, tmp_path) as earlier:
        assert await earlier.take()
        bot = await waiting(discord, tmp_path, {})
        assert await bot.terminate() == 0
        bot = await waiting(discord, tmp_path, {})
        assert revision_of(Database(url)) == "2"
    await bot.ready()
    assert revision_of(Database(url)) == REVISIONS[-1]


async def test_one_that_waits_makes_no_database_if_it_is_lost_meanwhile(discord, tmp_path):
    database = open_database(url := f"sqlite:///{tmp_path}/croupier.db")
    async with claim(url, tmp_path) as earlier:
        assert await earlier.take()
        bot = await waiting(discord, tmp_path, {})
        database.path.unlink()
    assert (await bot.exited(), database.path.exists()) == (75, False)


async def test_other_shards_run_together_but_not_beside_all_of_them(tmp_path):
    async with Loopback(shards=2, deadline=DEADLINE, haste=HASTE) as discord:
        bots = [discord.spawn(tmp_path, {"SHARD_COUNT": "2", "SHARD_IDS": ids}) for ids in "01"]
        await asyncio.gather(*(bot.ready() for bot in bots))
        whole = await waiting(discord, tmp_path, {})
        await bots[0].terminate()
        await RunningBot(discord, bots[1]).check(discord.guild(1).channel())
        assert "Taking over" not in whole.log
        bots[1].kill()
        await whole.ready()


async def test_a_restart_on_the_same_machine_does_not_wait_for_the_lease(
    postgres_url, discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path, {"DATABASE_URL": postgres_url}))
    running.bot.kill()
    running.sql("UPDATE markers SET expires_at = expires_at + 7")
    await running.bot.restart()
    assert WAITING not in running.bot.log


async def test_a_frozen_process_that_was_replaced_leaves_the_gateway_and_waits_in_turn(
    postgres_url, discord, tmp_path, elsewhere
):
    settings = {"DATABASE_URL": postgres_url, "HEALTH_PORT": (port := free_port())}
    first = await discord.launch(tmp_path, settings)
    connection = discord.gateway.sessions[0].connection
    second = await waiting(discord, elsewhere, settings)
    psutil.Process(first.pid).suspend()
    await second.ready()
    psutil.Process(first.pid).resume()
    await until(lambda: WAITING in first.log and connection.socket.closed, timeout=60)
    await asyncio.sleep(0.5)
    assert first.log.count("/healthz") == 1  # it does not race its successor for the port
    await RunningBot(discord, second).check()
    await answers(port, 200, {"gateway": True, "database": True})

    stopped = time.monotonic()
    await second.terminate()
    await until(lambda: discord.gateway.connected(0, stopped), timeout=60)
    await until(lambda: first.log.count("Connected as") == 2)
    await RunningBot(discord, first).check()
