"""Starting and stopping, and what a host is told when the bot cannot start."""

import asyncio
import math
import re
import socket
import sqlite3
from contextlib import closing

import pytest

from engine.store.db.upgrade import VERSION_TABLE, open_database
from tests.process.running_bot import RunningBot
from tests.support.loopback import until

OUTAGE = 75


@pytest.fixture
def closed_port():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def complaint(bot, status=2):
    """The one line with which the bot gave up."""
    assert await bot.exited() == status, bot.log
    (line,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    return line


async def test_a_rejected_token_gets_one_line(discord, tmp_path):
    bot = discord.spawn(tmp_path, {"DISCORD_TOKEN": "not.the.token"})
    assert "Discord rejected DISCORD_TOKEN" in await complaint(bot)
    assert "not.the.token" not in bot.log


async def test_an_unreachable_discord_gets_one_line(discord, tmp_path, closed_port):
    discord.api_url = f"http://127.0.0.1:{closed_port}/api/v10"
    assert "Cannot reach Discord" in await complaint(discord.spawn(tmp_path), OUTAGE)


async def test_an_unreachable_gateway_stops_the_start_with_its_cause(
    discord, tmp_path, closed_port
):
    discord.gateway.url = f"ws://127.0.0.1:{closed_port}/gateway"
    bot = discord.spawn(tmp_path)
    assert await bot.exited() == OUTAGE
    *_, tried, verdict = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert f"Cannot connect to host 127.0.0.1:{closed_port}" in tried
    assert "Cannot reach Discord" in verdict


async def test_shards_that_discord_refuses_get_one_line(discord, tmp_path):
    bot = discord.spawn(tmp_path, {"SHARD_COUNT": "2", "SHARD_IDS": "1"})
    assert "Check SHARD_COUNT" in await complaint(bot)


async def test_a_health_port_that_is_taken_gets_one_line(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as rival:
        bot = discord.spawn(tmp_path, {"HEALTH_PORT": str(rival.getsockname()[1])})
        assert "Cannot serve /healthz" in await complaint(bot)


async def test_a_file_that_is_no_database_gets_one_line(discord, tmp_path):
    (tmp_path / "croupier.db").write_text("A shopping list. " * 100)
    assert "Cannot use the database" in await complaint(discord.spawn(tmp_path), OUTAGE)


async def test_an_unreachable_database_gets_one_line_without_its_password(
    discord, tmp_path, closed_port
):
    url = f"postgresql://croupier:open-sesame@127.0.0.1:{closed_port}/cards"
    bot = discord.spawn(tmp_path, {"DATABASE_URL": url, "LOG_LEVEL": "DEBUG"})
    assert "Cannot use the database" in await complaint(bot, OUTAGE)
    assert "open-sesame" not in bot.log


async def test_a_newer_database_gets_one_line_and_is_left_untouched(discord, tmp_path):
    path = tmp_path / "croupier.db"
    open_database(f"sqlite:///{path}")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"UPDATE {VERSION_TABLE} SET version_num = '999'")
    before = path.read_bytes()
    assert "newer release" in await complaint(discord.spawn(tmp_path), OUTAGE)
    assert path.read_bytes() == before
    assert not discord.requests()


async def test_commands_are_registered_in_the_end_if_discord_fails_at_first(discord, tmp_path):
    discord.fail("sync", 50001)
    running = RunningBot(discord, await discord.launch(tmp_path))
    assert "Could not register the commands" in running.bot.log
    await running.check()


@pytest.mark.parametrize("trouble", ["reconnecting", "silent"])
async def test_sigterm_does_not_wait_for_the_gateway(discord, tmp_path, trouble):
    bot, gateway = await discord.launch(tmp_path), discord.gateway
    if trouble == "silent":
        gateway.sessions[0].connection.transport.pause_reading()
    else:
        gateway.open.clear()
        await gateway.drop()
        await until(lambda: gateway.waiting)
    async with asyncio.timeout(20):  # less than any of discord.py's own timeouts
        assert await bot.terminate() == 0
    assert not re.search("Traceback|Unclosed", bot.log), bot.log


async def test_sigterm_exits_0_during_the_first_migration_and_at_login(discord, tmp_path):
    bot = discord.spawn(tmp_path)
    await until((tmp_path / "croupier.db").exists, timeout=60)
    assert await bot.terminate() == 0

    open_database(bot.env["DATABASE_URL"])
    login = discord.fail("login", 429, times=math.inf, retry_after=600)
    bot.spawn()
    await until(lambda: login.hits, timeout=60)
    assert await bot.terminate() == 0
    assert not re.search("Traceback|ERROR|Unclosed", bot.log), bot.log
