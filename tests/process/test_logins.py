"""Discord resets the token of a bot whose shards log in 1,000 times in a day between them."""

import asyncio

from tests.process.conftest import DEADLINE, HASTE
from tests.process.running_bot import RunningBot
from tests.support.loopback import Loopback, until
from tests.support.loopback.logins import DAY, TOTAL

WAITING = "logins to Discord are left"


async def test_two_processes_that_lose_their_sessions_leave_the_last_login_unused(
    postgres_url, tmp_path
):
    async with Loopback(shards=2, deadline=DEADLINE, haste=HASTE) as discord:
        gateway, settings = discord.gateway, {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
        bots = [await discord.launch(tmp_path, settings | {"SHARD_IDS": ids}) for ids in "01"]
        gateway.logins.leave(1, DAY)
        await asyncio.gather(*(gateway.drop(shard, resumable=False) for shard in (0, 1)))
        await until(lambda: gateway.logins.token_was_reset or all(WAITING in b.log for b in bots))
        assert (gateway.logins.token_was_reset, gateway.logins.remaining) == (False, 1)


async def test_a_start_with_no_login_left_waits_for_the_next_day(discord, tmp_path):
    logins = discord.gateway.logins
    held = discord.hang("application")
    bot = discord.spawn(tmp_path)
    await until(lambda: held.hits, timeout=60)
    logins.leave(0, 3)
    held.release()
    await bot.ready()
    assert (logins.token_was_reset, logins.remaining) == (False, TOTAL - 1)
    await RunningBot(discord, bot).check()


async def test_the_second_half_of_the_logins_is_spread_over_the_day_and_a_stop_ends_the_wait(
    discord, tmp_path
):
    discord.gateway.logins.leave(401, 400 * 180)
    bot = discord.spawn(tmp_path)
    await until(lambda: WAITING in bot.log or discord.gateway.sessions, timeout=60)
    assert "Waiting 180 s" in bot.log
    assert (await bot.terminate(), discord.gateway.attempts) == (0, [])


async def test_a_resume_needs_no_login_and_a_login_waits_until_it_can_be_counted(discord, tmp_path):
    running, gateway = RunningBot(discord, await discord.launch(tmp_path)), discord.gateway
    session = gateway.sessions[0]
    gateway.logins.leave(0, DAY)
    await gateway.drop()
    await until(lambda: session.resumes)

    gateway.logins.leave(TOTAL, DAY)
    discord.skip(61)
    fault = discord.fail("gateway", 503)
    await gateway.drop(resumable=False)
    await until(lambda: gateway.sessions[0] is not session)
    assert fault.hits == 1
    await running.check()


async def test_a_token_that_is_reset_meanwhile_still_stops_the_bot(discord, tmp_path):
    bot = await discord.launch(tmp_path)
    discord.fail("gateway", 401, times=100)
    discord.gateway.logins.token_was_reset = True
    await discord.gateway.drop(resumable=False)
    assert await bot.exited() == 2
    assert "Discord rejected DISCORD_TOKEN" in bot.log
