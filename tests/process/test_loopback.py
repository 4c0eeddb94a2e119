"""The stand-ins themselves: a fault test proves nothing if they let everything through."""

import aiohttp
import psycopg
import pytest
import pytest_asyncio

from tests.support import postgres, schema
from tests.support.loopback import TOKEN, Callback, Loopback, Unanswered, until

PROBE = "tests.support.loopback.probe"

# The tests share one bot, since a process is slow to start.
pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Loopback(shards=2, deadline=20) as discord:
        await discord.launch(tmp_path_factory.mktemp("probe"), module=PROBE)
        yield discord


@pytest.fixture
def ann(discord):
    return discord.member("ann")


@pytest_asyncio.fixture(loop_scope="module")
async def table(discord, ann):
    return (await ann.slash(discord.guild().channel(), "show")).message


def errors(exchange):
    return [request.error for request in exchange.requests]


async def test_commands_arrive_from_channels_threads_and_dms_on_the_right_shard(discord, ann):
    channel, bob = discord.guild(shard=1).channel(), discord.member("bob", nick="Bobby")
    assert (await ann.slash(channel, "show", guest=bob)).text == "Bobby text 1"
    assert (await ann.slash(channel.thread(), "show")).text == "ann public_thread 1"
    assert (await ann.slash(ann.dm, "show", guest=bob)).text == "bob private None"


async def test_a_click_on_an_old_copy_updates_the_live_message(ann, table):
    old = table.copy()
    reply = await ann.click(old, "update")
    assert (reply.callback, reply.request_count) == (Callback.UPDATE, 1)
    assert (table.text, old.text) == ("updated", "ann text 0")


async def test_a_silent_defer_leaves_the_table_as_the_original(ann, table):
    reply = await ann.click(table, "defer")
    private = await reply.followup()
    assert (reply.callback, table.text) == (Callback.DEFER, "edited")
    assert (private.ephemeral, private.files) == (True, {"deal.txt": b"AS KH"})
    assert list(table.channel.messages.values()) == [table]


async def test_thinking_fixes_the_privacy_of_the_first_followup(ann, table):
    reply = await ann.click(table, "think")
    assert (reply.text, reply.ephemeral, reply.followups) == ("thought", True, [])


async def test_a_modal_is_submitted_from_its_table(ann, table):
    await ann.submit(await ann.click(table, "modal"), "lucky")
    assert table.text == "lucky"


async def test_the_channel_routes_edit_post_and_delete(ann, table):
    ann.click(table, "channel")
    await until(lambda: table.deleted)
    assert table.text == "by channel"
    assert [message.text for message in table.channel.messages.values()] == ["posted"]


async def test_a_server_that_removed_the_bot_refuses_its_edits(discord, ann, table):
    ann.click(table, "channel")
    discord.remove_bot(table.channel.guild)
    await until(lambda: any(request.error == 50001 for request in discord.requests("edit")))
    assert table.edits == 0


async def test_a_member_is_found_only_while_both_they_and_the_bot_are_in_the_server(discord, ann):
    guild = discord.guild()

    async def fetch():
        url = f"{discord.api_url}/guilds/{guild.id}/members/{ann.id}"
        async with aiohttp.request("GET", url, headers={"Authorization": f"Bot {TOKEN}"}) as answer:
            body = await answer.json()
            return answer.status, body.get("code") or body["user"]["username"]

    ann.leave(guild)
    assert await fetch() == (404, 10007)
    ann.rejoin(guild)
    assert await fetch() == (200, "ann")
    discord.remove_bot(guild)
    assert await fetch() == (404, 10004)


async def test_a_private_channel_refuses_the_bots_edits_but_not_its_answers(discord, ann):
    table = (await ann.slash(discord.guild().private_channel(), "show")).message
    ann.click(table, "channel")
    path = f"/channels/{table.channel.id}/"
    await until(lambda: [r for r in discord.requests() if path in r.path and r.error == 50001])
    await ann.click(table, "defer")
    assert table.text == "edited"


async def test_a_token_has_five_requests_in_two_seconds_and_dies_after_15_minutes(discord, ann):
    shown = await ann.slash(ann.dm, "show")
    url = f"{discord.api_url}/webhooks/1/{shown.payload['token']}/messages/@original"
    async with aiohttp.ClientSession() as session:
        for skipped, times in ((0, 6), (890, 1), (11, 1)):
            discord.skip(skipped)
            for _ in range(times):
                (await session.patch(url, json={})).release()
    assert errors(shown)[1:] == [*[None] * 5, 429, None, 50027]


async def test_a_late_answer_is_refused(discord, ann, table, monkeypatch):
    monkeypatch.setattr(discord, "deadline", 0.05)
    late = ann.click(table, custom_id="late")
    with pytest.raises(Unanswered):
        await late
    assert await until(lambda: errors(late)) == [10062]


async def test_a_rate_limit_is_retried(discord, ann, table):
    discord.fail("callback", 429, retry_after=0.01)
    assert errors(await ann.click(table, "update")) == [429, None]


async def test_a_resume_replays_what_was_missed_and_a_repeat_cannot_be_answered(
    discord, ann, table
):
    seen = await ann.click(table, "update")
    discord.gateway.open.clear()
    await discord.gateway.drop(replay_seen=1)
    missed = ann.click(table, "update")
    discord.gateway.open.set()
    await missed
    await until(lambda: seen.request_count == 2)
    assert (errors(seen), table.edits) == ([None, 40060], 2)


async def test_a_bot_that_is_refused_at_login_exits_and_can_be_restarted_and_killed(tmp_path):
    async with Loopback(deadline=20) as discord:
        discord.fail("login", 401)
        bot, ann = discord.spawn(tmp_path, module=PROBE), discord.member("ann")
        assert await bot.exited() == 1
        assert "LoginFailure" in bot.log
        await bot.restart()
        assert (await ann.slash(ann.dm, "show")).callback is Callback.MESSAGE
        assert list(discord.emoji) == [f"p{bot.pid}"]
        bot.kill()
        assert await bot.exited() == -9


async def test_the_schema_accepts_real_requests_and_refuses_a_long_label(discord, ann, table):
    await (await ann.click(table, "defer")).followup()
    for request in discord.requests():
        schema.validate(request.method, request.path, request.body)
    button = {"type": 2, "style": 1, "custom_id": "a", "label": "x" * 81}
    with pytest.raises(AssertionError, match="components"):
        schema.validate(
            "POST", "/channels/1/messages", {"components": [{"type": 1, "components": [button]}]}
        )


async def test_cutting_off_one_database_spares_another_and_loses_nothing():
    with postgres.fresh_database() as url, postgres.fresh_database() as other:
        connection = psycopg.connect(url, autocommit=True)
        connection.execute("CREATE TABLE kept AS SELECT 21 AS total")
        with psycopg.connect(other) as bystander, postgres.cut_off(url):
            with pytest.raises(psycopg.OperationalError):
                connection.execute("SELECT 1")
            with pytest.raises(psycopg.OperationalError):
                psycopg.connect(url)
            assert bystander.execute("SELECT to_regclass('kept')").fetchone() == (None,)
        with psycopg.connect(url) as connection:
            assert connection.execute("SELECT total FROM kept").fetchone() == (21,)
