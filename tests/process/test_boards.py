"""Who has left a server is learnt from Discord, whatever state Discord is in."""

import asyncio
import math

import pytest
from discord import Permissions

from tests.process.running_bot import press
from tests.support.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

BOARDS = ("chips", "wins", "week", "season", "tournaments")
TRUSTED_SECONDS = 5 * 60


def ranked(running, count):
    """A channel, and members who have played there, the best on every board first."""
    channel = running.discord.guild().channel()
    members = [running.discord.member(f"m{number}") for number in range(1, count + 1)]
    week = int(running.discord.clock.now() // 86_400 + 3) // 7
    for place, member in enumerate(members):
        owner, score = f"{member.id}, {channel.guild.id}", 900 - place
        for insert in (
            "wallets (user_id, guild_id, name, balance, wins, winnings, played_season, "
            "played_tournament) "
            f"VALUES ({owner}, '{member.name}', {score}, {score}, {score}, 1, 1)",
            "ledger (user_id, guild_id, at, wallet, stake, reason) "
            f"VALUES ({owner}, 0, {score}, 0, 'opening')",
            f"weekly_nets VALUES ({owner}, {week}, {score}, 1)",
            f"season_records VALUES ({owner}, 1, {score}, 0, 0, 0, 0, 0, 1)",
        ):
            running.sql(f"INSERT INTO {insert}")
    return channel, members


def lookups(running, channel):
    return sum(str(channel.guild.id) in each.path for each in running.discord.requests("member"))


async def shows(exchange, words):
    """The board, which a slow lookup may correct after it is posted."""
    message = (await exchange).message
    await until(lambda: words in message.live.text)
    return message.live.text


async def test_of_two_who_collect_and_one_who_plays_only_the_player_is_ranked(running):
    ann, table = await running.casino()
    await press(ann, table, "stand")
    for name in ("bob", "cat"):
        idle = running.discord.member(name)
        await idle.slash(table.channel, "daily")
    for by in BOARDS[:-1]:
        board = (await idle.slash(table.channel, "leaderboard", by=by)).message.live.text
        assert [name in board for name in ("ann", "bob", "cat")] == [True, False, False]


async def test_the_leader_who_left_is_on_no_board_and_is_back_when_they_return(running):
    channel, (leader, *others) = ranked(running, 13)
    for member in (leader, others[9]):
        member.leave(channel.guild)
    for by in BOARDS:
        text = await shows(others[-1].slash(channel, "leaderboard", by=by), "m13 is **#11**")
        assert "🥇 m2 ·" in text
        assert "`10.` m12 ·" in text
    assert lookups(running, channel) == 12

    leader.rejoin(channel.guild)
    running.discord.skip(TRUSTED_SECONDS + 1)
    await shows(others[0].slash(channel, "leaderboard"), "🥇 m1 · **900**")
    others[9].rejoin(channel.guild)
    await shows(others[9].slash(channel, "leaderboard"), "m11 is **#11**")


async def test_a_later_page_is_numbered_without_the_leader_who_left(running):
    channel, members = ranked(running, 12)
    members[0].leave(channel.guild)
    await shows(running.discord.member("new").slash(channel, "leaderboard", page=2), "`11.` m12")


async def test_a_top_ten_leaves_out_whoever_has_left_by_the_time_it_is_read(running):
    channel, (first, second, third) = ranked(running, 3)
    manager = running.discord.member("boss", permissions=Permissions(manage_guild=True).value)
    await manager.slash(channel, "settings change", seasons="manual")
    await manager.slash(channel, "leaderboard")
    first.leave(channel.guild)
    question = await manager.slash(channel, "settings end_season")
    await manager.click(question.message, "End the season")

    def named():
        return [each.text for each in channel.messages.values() if "is over" in each.text]

    await until(named)
    assert "over\n🥇 m2 · **899**\n🥈 m3" in named()[0]
    second.leave(channel.guild)
    running.discord.skip(TRUSTED_SECONDS + 1)
    text = await shows(third.slash(channel, "leaderboard", by="winners"), "**#1** of 1 with 898")
    assert "m2" not in text


@pytest.mark.parametrize("code", [10004, 50001, 503])
async def test_any_other_failure_unranks_nobody_and_is_not_repeated_at_once(running, code):
    channel, members = ranked(running, 12)
    running.discord.fail("member", code, times=math.inf)
    for member in members[-3:]:
        text = (await member.slash(channel, "leaderboard")).text
        assert "🥇 m1 ·" in text
        assert "`10.` m10 ·" in text
    await until(lambda: lookups(running, channel) >= 5)
    assert lookups(running, channel) == 5


async def test_a_board_is_not_held_up_by_a_slow_answer_and_is_corrected_by_it(running):
    channel, (leader, ann, bob) = ranked(running, 3)
    leader.leave(channel.guild)
    slow = running.discord.hang("member", times=math.inf)
    turned, board = [await member.slash(channel, "leaderboard") for member in (ann, bob)]
    copy = await running.discord.member("new").click(board.message, "By wins")
    await ann.click(turned.message, "This week")
    assert all("🥇 m1" in each.message.live.text for each in (turned, board, copy))
    slow.release()
    await until(lambda: all("🥇 m2" in each.message.live.text for each in (turned, board, copy)))
    await asyncio.sleep(0.3)
    assert "since Monday" in turned.message.live.text
    assert turned.message.live.edits == 2
