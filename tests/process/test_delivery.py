"""Every turn reaches its table's messages, by whichever route is open, or else waits."""

import asyncio
import math

import pytest

from cogs.api.request_errors import REQUEST_SECONDS
from cogs.delivery.routes import TOKEN_SECONDS
from tests.process.running_bot import A_LONG_WAIT, choices, press, turn
from tests.support.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAUSED = "its clock was paused"


async def flop(running, channel=None):
    """Two members on the flop, where a timeout checks. The first is to act."""
    ann, bob, table = await running.holdem(channel)
    await running.play(ann, "call")
    await running.play(bob, "check")
    await running.all_show(table, ann, bob)
    await running.knows_shown(table)
    return bob, ann, table


def requests_to(running, channel):
    return [r for r in running.discord.requests() if r.path.startswith(f"/channels/{channel.id}/")]


def live(channel):
    return [message for message in channel.messages.values() if message.buttons]


async def test_a_private_channel_gets_its_reminder_and_timeout_through_a_token(running):
    channel = running.discord.guild().private_channel()
    first, second, table = await flop(running, channel)
    running.discord.skip(21)
    (reminder,) = await until(lambda: [m for m in channel.messages.values() if m is not table])
    assert f"<@{first.id}>" in reminder.text
    running.discord.skip(40)
    await until(lambda: f"{second.name} to act" in table.text and reminder.deleted)
    await running.offers(second, "check")
    assert requests_to(running, channel) == []


async def test_a_token_that_dies_early_is_tried_once_and_then_the_channel(running):
    _, _, table = await flop(running)
    earlier = len(running.discord.requests("edit_reply"))
    dead = running.discord.fail("edit_reply", 50027, times=math.inf, channel=table.channel)
    for _ in range(2):
        before = turn(table)
        running.discord.skip(61)
        await until(lambda before=before: turn(table) > before)
        await running.knows_shown(table)
    tried = [r.path for r in running.discord.requests("edit_reply")[earlier:] if r.error == 50027]
    edits = [r for r in requests_to(running, table.channel) if r.route == "edit"]
    # The public message's, and each seat's.
    assert (dead.hits, len(set(tried)), len(edits)) == (3, 3, 2)


async def test_an_expired_token_is_never_tried(running):
    ann, table = await running.casino()
    await running.knows_shown(table)
    tried = running.discord.fail("edit_reply", 50027, channel=table.channel)
    running.discord.skip(TOKEN_SECONDS)
    await until(lambda: "again" in choices(table))
    assert (running.rounds(ann), tried.hits) == (1, 0)


async def test_a_turn_that_no_route_can_show_waits_and_the_next_press_says_so(running):
    channel = running.discord.guild().private_channel()
    first, second, table = await flop(running, channel)
    running.discord.expire_tokens()
    running.discord.skip(61)
    await until(lambda: running.saved(table).game.turn > turn(table))
    unseen = running.saved(table).game.turn
    for _ in range(4):
        await running.idles(60)
    assert running.saved(table).game.turn == unseen
    assert [request.error for request in requests_to(running, channel)] == [50001]

    await press(first, table, "cards")
    assert (PAUSED in table.text, f"{second.name} to act" in table.text) == (True, True)
    await until(lambda: not running.saved(table).clock.paused)
    await running.idles(50)
    await running.reopen_seat(second, table)
    await running.play(second, "check")
    await running.all_show(table)
    assert (turn(table), PAUSED in table.text) == (unseen + 1, False)


async def test_a_paused_table_that_nobody_presses_closes_and_pays(running):
    first, second, _ = await flop(running, running.discord.guild().private_channel())
    await running.runs_out(first, second)
    assert running.balance(first) + running.balance(second) == 2000


async def test_a_turn_that_is_shown_late_is_a_whole_one(running):
    _, second, table = await flop(running)
    slow = running.discord.hang("edit_reply", times=math.inf, channel=table.channel)
    running.discord.skip(61)
    await until(lambda: slow.hits)
    running.discord.skip(55)
    await until(lambda: running.saved(table).clock.paused)
    slow.release()
    await until(lambda: PAUSED in table.text and PAUSED in running.seats[second].text)
    await running.idles(50)
    assert f"{second.name} to act" in table.text


async def test_a_turn_that_is_shown_only_a_little_late_is_a_whole_one_too(running):
    _, second, table = await flop(running)
    slow = running.discord.hang("edit_reply", times=math.inf, channel=table.channel)
    running.discord.skip(61)
    await until(lambda: slow.hits)
    began = running.saved(table).clock.started
    await asyncio.sleep(2)
    slow.release()
    await running.all_show(table, second)
    await running.knows_shown(table)
    running.discord.skip(21)
    await until(lambda: running.saved(table).clock.started >= began + 2)
    assert (f"{second.name} to act" in table.text, PAUSED in table.text) == (True, False)


@pytest.mark.parametrize("trouble", ["hang", "429"])
async def test_other_tables_trouble_holds_up_no_deadline(running, trouble):
    stuck = [await running.casino() for _ in range(40)]
    for _, table in stuck:
        await running.knows_shown(table)
        if trouble == "hang":
            running.discord.hang("edit", times=math.inf, channel=table.channel)
        else:
            running.discord.fail("edit", 429, retry_after=600, channel=table.channel)
    faults = list(running.discord.rest.faults)
    running.discord.skip(A_LONG_WAIT)
    await until(lambda: all(fault.hits for fault in faults))
    assert not any(running.stake(ann) for ann, _ in stuck)

    _, second, table = await flop(running)
    running.discord.expire_tokens()
    running.discord.skip(61)
    await until(lambda: f"{second.name} to act" in table.text)
    assert not any("again" in choices(table) for _, table in stuck)


async def test_an_edit_that_lands_after_a_newer_one_is_put_right(running):
    ann, table = await running.classroom()
    late = running.discord.hang("callback", channel=table.channel)
    first = press(ann, table, "shuffle")
    await until(lambda: late.hits)
    newer = choices(table)["shuffle"].replace(f":{turn(table)}:", f":{turn(table) + 1}:")
    await ann.click(table, custom_id=newer)
    newest, edits = turn(table), table.edits
    late.release()
    await first
    await until(lambda: table.edits == edits + 2)
    assert turn(table) == newest


async def test_only_the_newest_version_follows_a_rate_limit(running):
    first, second, table = await flop(running)
    running.discord.expire_tokens()
    limited = running.discord.fail("edit", 429, retry_after=1, channel=table.channel)
    running.discord.skip(61)
    await until(lambda: limited.hits)
    await running.reopen_seat(second, table)
    assert f"{second.name} to act" in table.text
    await running.reopen_seat(first, table)
    for member in (second, first, second):
        await running.play(member, "check")
    await until(lambda: [r for r in requests_to(running, table.channel) if not r.error])
    await until(lambda: turn(table) == running.saved(table).game.turn)


@pytest.mark.parametrize("kind", ["channel", "private_channel"])
@pytest.mark.parametrize("choice", ["shuffle", "hint"])
async def test_a_press_on_a_tables_earlier_message_leaves_one_true_table(running, kind, choice):
    channel = getattr(running.discord.guild(), kind)()
    ann, old = await running.classroom(channel)
    lagging = old.copy()
    new = (await ann.slash(channel, "blackjack")).message
    await until(lambda: live(channel) == [new])
    await press(ann, lagging, choice)
    await until(lambda: turn(new) == running.saved(new).game.turn)
    assert turn(new) == turn(lagging) + (choice == "shuffle")
    assert (live(channel), "has moved" in old.text) == ([new], True)
    await running.knows_shown(new)
    running.discord.skip(601)
    await until(lambda: "again" in choices(new))
    assert old.buttons == {}


async def test_a_message_that_could_not_be_retired_is_tried_again(running):
    ann, old = await running.classroom()
    running.discord.expire_tokens()
    fault = running.discord.fail("edit", 503, channel=old.channel)
    new = (await ann.slash(old.channel, "blackjack")).message
    await until(lambda: live(old.channel) == [new], timeout=30)
    assert fault.hits == 1


async def test_a_post_that_only_seemed_to_fail_is_not_posted_again(running):
    ann, channel = running.discord.member("ann"), running.discord.guild().channel()
    running.discord.fail("callback", 10062, applied=True, channel=channel)
    table = (await ann.slash(channel, "blackjack", rules="classroom")).message
    await until(lambda: running.saved(table).message_id)
    assert (running.saved(table).message_id, live(channel)) == (table.id, [table])


async def test_a_press_on_a_table_that_closed_unseen_takes_its_buttons_away(running):
    ann, table = await running.casino(running.discord.guild().private_channel())
    await until(lambda: running.discord.skip(A_LONG_WAIT) or not running.saved(table))
    await press(ann, table, "hit")
    assert (table.buttons, "/history" in table.text) == ({}, True)


async def test_a_press_on_a_message_that_a_crash_forgot_makes_it_the_tables(running):
    ann, old = await running.classroom()
    new = (await ann.slash(old.channel, "blackjack")).message
    await until(lambda: not old.buttons and running.saved(new).message_id == new.id)
    running.bot.kill()
    old.components = new.components
    running.sql(f"UPDATE live_tables SET message_id = {old.id} WHERE message_id = {new.id}")
    await running.bot.restart()
    await press(ann, new, "shuffle")
    await until(lambda: live(new.channel) == [new] and running.saved(new).message_id == new.id)


async def test_channel_requests_resume_after_a_long_global_rate_limit(running):
    _, table = await running.casino()
    await running.knows_shown(table)
    wait = REQUEST_SECONDS + 1
    limit = running.discord.fail(
        "edit", 429, retry_after=wait, is_global=True, channel=table.channel
    )
    running.discord.skip(A_LONG_WAIT)
    await until(lambda: limit.hits)

    _, second, meanwhile = await flop(running)
    running.discord.skip(61)
    await until(lambda: f"{second.name} to act" in meanwhile.text)  # a token is exempt
    await until(lambda: "again" in choices(table), timeout=2 * wait)

    _, afterwards = await running.casino()
    running.discord.skip(A_LONG_WAIT)
    await until(lambda: "again" in choices(afterwards))
