"""Discord misbehaves. The `running` fixture checks the audit, the log and a new hand afterwards."""

import math

import pytest

from tests.process.running_bot import A_LONG_WAIT, choices, press, table_id, turn
from tests.support.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def lose_reply(running, send, code=10062):
    """Returns once the bot has tried to answer `send()`, and been refused."""
    fault = running.discord.fail("callback", code)
    exchange = send()
    await until(lambda: fault.hits)
    return exchange


@pytest.mark.parametrize("code", [429, 500])
async def test_an_answer_that_meets_a_passing_error_is_sent_again(running, code):
    ann, table = await running.casino()
    running.discord.fail("callback", code)
    reply = await press(ann, table, "stand")
    assert reply.requests[0].error == code
    assert "again" in choices(table)
    assert running.rounds(ann) == 1


async def test_a_500_for_an_answer_that_did_arrive_repeats_nothing(running):
    ann, table = await running.casino()
    running.discord.fail("callback", 500, applied=True)
    reply = await press(ann, table, "stand")
    await until(lambda: 40060 in [request.error for request in reply.requests])
    assert (running.rounds(ann), reply.followups) == (1, [])


@pytest.mark.parametrize("code", [10062, 50027, 50001])
async def test_after_a_lost_reply_the_next_click_shows_the_true_table(running, code):
    ann, table = await running.casino()
    running.refuse_edits(table.channel)
    await lose_reply(running, lambda: press(ann, table, "stand"), code)
    balance = running.balance(ann)
    assert "hit" in choices(table)

    reply = await press(ann, table, "hit")
    note = await reply.followup()
    assert "again" in choices(table)
    assert note.ephemeral
    assert "moved on" in note.text
    assert (running.balance(ann), running.rounds(ann)) == (balance, 1)


@pytest.mark.parametrize("code", [None, 429, 500])
async def test_after_a_lost_reply_the_sweeper_shows_the_true_table(running, code):
    ann, table = await running.casino()
    if code:
        running.discord.fail("edit_reply", code, channel=table.channel)
    await lose_reply(running, lambda: press(ann, table, "stand"))
    await running.catches_up(table)
    assert f"Balance: {running.balance(ann):,}" in table.text


async def test_a_table_whose_first_message_was_lost_is_posted_by_the_sweeper(running):
    ann, channel = running.discord.member("ann"), running.discord.guild().channel()
    await lose_reply(running, lambda: ann.slash(channel, "blackjack", rules="classroom"))
    running.discord.skip(10)
    (table,) = await until(lambda: list(channel.messages.values()))
    assert (await press(ann, table, "shuffle")).message is table


async def test_a_click_on_a_message_that_has_just_been_deleted_says_how_to_go_on(running):
    ann, table = await running.classroom()
    reply = press(ann, table, "shuffle")
    table.delete()
    await reply
    assert reply.ephemeral
    assert "/blackjack" in reply.text

    again = (await ann.slash(table.channel, "blackjack")).message
    assert turn(again) == turn(table) + 1


async def test_a_move_from_a_seat_that_has_just_been_dismissed_counts_and_says_how_to_go_on(
    running,
):
    ann, bob, table = await running.holdem()
    before = turn(table)
    reply = press(ann, running.seats[ann], "call")
    running.seats[ann].delete()
    await reply
    assert reply.ephemeral
    assert "/poker" in reply.text
    await running.offers(bob, "check")

    again = await ann.slash(table.channel, "poker")
    assert turn(again.message) == turn(await again.followup()) == before + 1


@pytest.mark.parametrize("loss", ["message", "channel", "access", "server"])
async def test_tables_that_can_no_longer_be_shown_still_pay_everyone(running, loss):
    guild = running.discord.guild()
    channel = guild.channel()
    ann, bob, holdem = await running.holdem(channel)
    cat, blackjack = await running.casino(channel)
    await running.knows_shown(holdem)
    match loss:
        case "message":
            holdem.delete()
            blackjack.delete()
        case "channel":
            channel.deleted = True
        case "access":
            running.refuse_edits(channel)
        case "server":
            running.discord.remove_bot(guild)

    running.discord.skip(A_LONG_WAIT)
    await until(lambda: running.rounds(ann))
    assert (running.stake(ann), running.stake(bob)) == (199, 201)
    await running.runs_out(ann, bob, cat)
    # Bob has missed no turn, so one more hand is dealt, and he folds his small blind in turn.
    assert [running.rounds(member) for member in (ann, bob, cat)] == [2, 2, 1]
    assert (running.balance(ann), running.balance(bob)) == (1000, 1000)

    rows = f"SELECT 1 FROM live_tables WHERE channel_id = {channel.id}"
    await until(lambda: running.discord.skip(A_LONG_WAIT) or not running.sql(rows))


@pytest.mark.parametrize(("code", "tries"), [(10008, 1), (50001, 1), (503, 2)])
async def test_the_sweeper_tries_an_edit_again_only_if_the_error_may_pass(running, code, tries):
    _, table = await running.casino()
    await running.knows_shown(table)
    running.discord.fail("edit", code, times=math.inf, channel=table.channel)
    running.discord.skip(A_LONG_WAIT)  # which its token does not outlive
    complaint = f"Could not show table {table_id(table)}"
    await until(lambda: complaint in running.bot.log)
    await running.idles(31)
    await until(lambda: running.bot.log.count(complaint) >= tries)
    assert running.bot.log.count(complaint) == tries


async def test_a_hand_goes_on_when_the_bot_is_removed_and_invited_back(running):
    ann, bob, table = await running.holdem()
    running.discord.remove_bot(table.channel.guild)
    await running.check()
    running.discord.add_bot(table.channel.guild)
    await running.play(ann, "call")
    await running.offers(bob, "check")
    await running.all_show(table)


async def test_a_timeout_is_shown_after_every_interaction_token_has_expired(running):
    ann, table = await running.casino()
    running.discord.expire_tokens()
    await running.runs_out(ann)
    await until(lambda: "again" in choices(table))
