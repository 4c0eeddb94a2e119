"""Nothing is scheduled where the bot could not announce it."""

import pytest
from discord import Permissions

from tests.support.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


def without(channel, *names):
    channel.app_permissions &= ~Permissions(**dict.fromkeys(names, True)).value
    return channel


def manager_of(running):
    return running.discord.member("manager", permissions=Permissions(manage_guild=True).value)


@pytest.mark.parametrize(
    ("in_thread", "lacking", "named"),
    [
        (False, ["send_messages"], "**Send Messages**"),
        (False, ["view_channel"], "**View Channel**"),
        (False, ["view_channel", "send_messages"], "**View Channel** and **Send Messages**"),
        (True, ["send_messages_in_threads"], "**Send Messages in Threads**"),
    ],
)
async def test_a_scheduled_tournament_is_refused_and_takes_no_chips(
    running, in_thread, lacking, named
):
    ann, channel = running.discord.member("ann"), running.discord.guild().channel()
    channel = without(channel.thread() if in_thread else channel, *lacking)
    answer = await ann.slash(channel, "tournament", buyin="100", starts="2h")
    assert answer.ephemeral
    assert answer.text.endswith(f"here: {named}.")
    assert running.sql(f"SELECT * FROM ledger WHERE user_id = {ann.id}") == []
    assert not (await ann.slash(channel, "tournament", buyin="100")).ephemeral


async def test_a_locked_thread_needs_manage_threads(running):
    thread = running.discord.guild().channel().thread()
    thread.locked = True
    ann = running.discord.member("ann")
    ann.slash(thread, "tournament", buyin="100", starts="2h")
    # Discord may refuse even the answer there.
    await until(lambda: "**Manage Threads**" in str(running.discord.requests("callback")))
    assert running.sql(f"SELECT * FROM ledger WHERE user_id = {ann.id}") == []


async def test_a_thread_does_not_need_the_permission_that_a_channel_does(running):
    thread = without(running.discord.guild().channel().thread(), "send_messages")
    lobby = await running.discord.member("ann").slash(thread, "tournament", starts="2h")
    assert "Join" in lobby.message.buttons


async def test_monthly_seasons_are_refused_and_nothing_is_saved(running):
    manager, channel = manager_of(running), running.discord.guild().private_channel()
    before = (await manager.slash(channel, "settings show")).text
    answer = await manager.slash(channel, "settings change", seasons="monthly", daily_chips=7)
    assert "**View Channel**" in answer.text
    assert (await manager.slash(channel, "settings show")).text == before
    assert running.sql(f"SELECT * FROM seasons WHERE guild_id = {channel.guild.id}") == []


async def test_a_season_is_not_ended_there_while_its_top_ten_would_have_to_wait(running):
    manager, channel = manager_of(running), running.discord.guild().private_channel()
    await manager.slash(channel, "settings change", seasons="manual")
    question = (await manager.slash(channel, "settings end_season")).message
    await running.casino(channel)
    assert "**View Channel**" in (await manager.slash(channel, "settings end_season")).text
    assert "**View Channel**" in (await manager.click(question, "End the season")).text
    stages = running.sql(f"SELECT stage FROM seasons WHERE guild_id = {channel.guild.id}")
    assert stages == [("open",)]
