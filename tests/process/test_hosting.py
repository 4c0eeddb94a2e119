"""Card faces, /healthz, and two processes on one PostgreSQL."""

import asyncio
import math
import socket

import aiohttp
import psutil

from tests.process.running_bot import RunningBot, choices
from tests.support import postgres
from tests.support.loopback import Loopback, until

FACES = 53


async def comes_to_use_the_faces(running, guild):
    async with asyncio.timeout(30):
        while "<:card_" not in (await running.classroom(guild.channel()))[1].text:
            await asyncio.sleep(0.1)


def uploaded(discord):
    return [request.body["name"] for request in discord.requests("upload") if not request.error]


async def test_faces_are_uploaded_once_through_failures_and_restarts(discord, tmp_path):
    refused = discord.fail("upload", 50013, times=math.inf)
    running = RunningBot(discord, await discord.launch(tmp_path, {"CARD_EMOJI": "on"}))
    await until(lambda: "Could not load the card faces" in running.bot.log)
    assert "\ufe0f" in (await running.classroom())[1].text

    refused.left = 0
    discord.fail("upload", 429)
    await comes_to_use_the_faces(running, discord.guild())
    assert len(uploaded(discord)) == len(discord.emoji) == FACES

    del discord.emoji["card_AS"]
    await running.bot.restart()
    await comes_to_use_the_faces(running, discord.guild())
    assert uploaded(discord)[FACES:] == ["card_AS"]
    await running.check()


async def test_two_processes_share_the_work_and_each_deadline_fires_once(postgres_url, tmp_path):
    async with Loopback(shards=2, deadline=30, haste=10) as discord:
        settings = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2", "CARD_EMOJI": "on"}
        refused = discord.fail("upload", 50013, times=math.inf)
        bots = [discord.spawn(tmp_path, settings | {"SHARD_IDS": ids}) for ids in "01"]
        await asyncio.gather(*(bot.ready() for bot in bots))
        clubs, guilds = (
            [RunningBot(discord, bot) for bot in bots],
            [discord.guild(n) for n in (0, 1)],
        )
        await until(lambda: "not uploaded yet" in bots[1].log)
        refused.left = 0
        for running, guild in zip(clubs, guilds, strict=True):
            await comes_to_use_the_faces(running, guild)
        assert len(discord.requests("sync")) == 1
        assert len(uploaded(discord)) == FACES
        assert "Uploading" not in bots[1].log

        running = clubs[0]
        hands = [await running.casino(guild.channel()) for guild in guilds for _ in range(10)]
        discord.skip(601)
        await until(lambda: all("again" in choices(table) for _, table in hands))
        for running, guild in zip(clubs, guilds, strict=True):
            await running.check(guild.channel())
        assert {(running.rounds(ann), table.edits) for ann, table in hands} == {(1, 1)}

        # A process that is down keeps its tables: no other may time them out.
        (_, first), (bob, second) = [await running.casino(guild.channel()) for guild in guilds]
        await running.knows_shown(second)  # or the restart would post it again
        bots[1].kill()
        discord.skip(601)
        await until(lambda: "again" in choices(first))
        assert running.stake(bob) == 100
        await bots[1].restart()
        await until(lambda: "called off" in second.text)
        assert (running.balance(bob), running.rounds(bob)) == (1000, 0)


class Watched(RunningBot):
    @classmethod
    async def launch(cls, discord, folder, settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        running = cls(discord, await discord.launch(folder, settings | {"HEALTH_PORT": str(port)}))
        running.port = port
        return running

    async def health(self):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}/healthz") as response:
            return response.status, await response.json()

    async def recovers(self):
        async with asyncio.timeout(30):
            while await self.health() != (200, {"gateway": True, "database": True}):
                await asyncio.sleep(0.05)


async def test_healthz_is_on_loopback_and_follows_the_gateway_and_the_database(discord, tmp_path):
    running = await Watched.launch(discord, tmp_path, {})
    sockets = psutil.Process(running.bot.pid).net_connections()
    listening = [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", running.port)]
    await running.recovers()

    discord.gateway.open.clear()
    await discord.gateway.drop()
    await until(lambda: discord.gateway.waiting)
    assert await running.health() == (503, {"gateway": False, "database": True})
    discord.gateway.open.set()
    await running.recovers()

    for outage in (running.locked, running.full_disk):
        with outage():
            assert await running.health() == (503, {"gateway": True, "database": False})
        await running.recovers()
    await running.check()


async def test_healthz_follows_postgresql(postgres_url, discord, tmp_path):
    running = await Watched.launch(discord, tmp_path, {"DATABASE_URL": postgres_url})
    await running.recovers()
    with postgres.cut_off(postgres_url):
        assert await running.health() == (503, {"gateway": True, "database": False})
    await running.recovers()
