"""The gateway drops, refuses or loses a server."""

import re
from itertools import pairwise

import pytest

from tests.process.conftest import DEADLINE, HASTE
from tests.process.running_bot import RunningBot, choices, press, turn
from tests.support.loopback import Loopback, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(autouse=True)
def _no_back_off(shared_bot):
    """The connection has lasted, so the next try comes at once."""
    shared_bot.discord.skip(61)


async def test_a_resumed_gateway_plays_missed_clicks_once_and_repeated_ones_never(running):
    ann, table = await running.classroom()
    seen = await press(ann, table, "shuffle")
    before, requests = turn(table), seen.request_count
    await running.discord.gateway.drop(replay_seen=2)
    await press(ann, table, "shuffle")
    await running.check()
    assert running.saved(table).game.turn == turn(table) == before + 1
    assert seen.request_count == requests
    assert list(table.channel.messages.values()) == [table]


async def test_time_without_the_gateway_counts_against_nobody(running):
    ann, bob, table = await running.holdem()
    gateway, edits = running.discord.gateway, table.edits
    gateway.open.clear()
    try:
        await gateway.drop()
        await until(lambda: gateway.waiting)
        await running.idles(600)
    finally:
        gateway.open.set()
    await until(lambda: table.edits > edits)  # with its new deadline
    await running.play(ann, "call")
    await running.offers(bob, "check")


async def test_play_goes_on_in_a_new_session_when_the_gateway_will_not_resume(running):
    ann, table = await running.casino()
    gateway = running.discord.gateway
    lost = gateway.sessions[0]
    await gateway.drop(resumable=False)
    await until(lambda: gateway.sessions[0] is not lost)
    await press(ann, table, "stand")
    assert "again" in choices(table)


@pytest.mark.parametrize("ending", ["drop", "recovery"])
async def test_no_clock_runs_out_behind_a_socket_that_has_gone_silent(running, ending):
    ann, bob, table = await running.holdem()
    gateway, before, logged = running.discord.gateway, turn(table), len(running.bot.log)
    connection, edits = gateway.sessions[0].connection, table.edits
    connection.silent = True
    running.discord.skip(61)
    await until(lambda: "does not answer" in running.bot.log[logged:])
    if ending == "drop":  # as discord.py does after a minute's silence
        await gateway.drop()
    else:
        connection.silent = False
    await until(lambda: table.edits > edits)  # with its new deadline
    assert running.saved(table).game.turn == before
    await running.play(ann, "call")
    await running.offers(bob, "check")


async def test_a_shard_backs_off_and_resumes_while_the_other_plays_on(tmp_path):
    async with Loopback(shards=2, deadline=DEADLINE, haste=HASTE) as discord:
        running, gateway = RunningBot(discord, await discord.launch(tmp_path)), discord.gateway
        ann, table = await running.casino(discord.guild(shard=0).channel())
        session = gateway.sessions[0]
        gateway.failures += ["close"] * 9
        await gateway.drop(shard=0)
        move = press(ann, table, "stand")
        await running.check(discord.guild(shard=1).channel())
        await move
        assert (gateway.sessions[0], session.resumes, running.rounds(ann)) == (session, 1, 1)
        *_, first, second = (later - sooner for sooner, later in pairwise(gateway.attempts))
        assert (first >= 1, second >= 2) == (True, True)


@pytest.mark.parametrize("failures", [["503"], ["503", "close"]])
async def test_a_failed_reconnect_costs_no_turn_even_if_the_client_fails(tmp_path, failures):
    async with Loopback(deadline=DEADLINE, haste=HASTE) as discord:
        running, gateway = RunningBot(discord, await discord.launch(tmp_path)), discord.gateway
        ann, bob, table = await running.holdem()
        await running.knows_shown(table)
        lost, before, edits = gateway.sessions[0], turn(table), table.edits
        gateway.failures += failures
        await gateway.drop()
        await until(lambda: len(gateway.failures) < len(failures))
        discord.skip(700)  # after which a new start would call the hand off
        await until(lambda: gateway.sessions[0] is not lost and table.edits > edits)
        assert ("Making a new one" in running.bot.log) == ("close" in failures)
        assert running.saved(table).game.turn == before
        await press(ann, running.seats[ann], "call")
        await until(lambda: "check" in choices(running.seats[bob]))
        await running.check()


async def test_each_new_client_waits_longer_until_discord_is_back(tmp_path):
    async with Loopback(deadline=DEADLINE, haste=HASTE) as discord:
        running, gateway = RunningBot(discord, await discord.launch(tmp_path)), discord.gateway
        lost = gateway.sessions[0]
        discord.fail("login", 503, times=2)
        gateway.failures += ["503", "close"]
        await gateway.drop()
        await until(lambda: gateway.sessions[0] is not lost, timeout=60)
        assert re.findall(r"new one in (\d+) s", running.bot.log) == ["1", "2", "4"]
        await running.check()


async def test_a_reconnect_that_discord_asks_for_is_no_failure(running):
    gateway, logged = running.discord.gateway, len(running.bot.log)
    session = gateway.sessions[0]
    for _ in range(7):
        resumes = session.resumes
        gateway.ask_to_reconnect()
        await until(lambda resumes=resumes: session.resumes > resumes)
        assert "WARNING" not in running.bot.log[logged:]  # as any wait would be
    assert gateway.sessions[0] is session


async def test_an_unavailable_servers_clocks_wait_and_others_run(running):
    ann, bob, table = await running.holdem()
    cat, other = await running.casino()
    before, guild = turn(table), table.channel.guild
    running.discord.set_available(guild, False)
    await running.check()  # whose events come after that one
    await running.runs_out(cat)
    await running.idles(600)
    assert running.saved(table).game.turn == before
    await until(lambda: "again" in choices(other))

    edits = table.edits
    running.discord.set_available(guild, True)
    await running.check()
    running.discord.skip(10)
    await until(lambda: table.edits > edits)  # with its new deadline
    await running.play(ann, "call")
    await running.all_show(table)
    assert "check" in choices(await running.reopen_seat(bob, table))  # its token has expired


async def test_a_server_that_is_unavailable_at_the_start_waits_too(running):
    _, _, table = await running.holdem()
    running.discord.set_available(table.channel.guild, False)
    await running.bot.restart()
    cat, _ = await running.casino()
    await running.runs_out(cat)
    await running.idles(600)
    assert running.saved(table).game.turn == turn(table)
