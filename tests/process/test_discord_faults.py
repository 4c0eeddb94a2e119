"""Discord misbehaves. The `club` fixture checks the audit, the log and a new hand afterwards."""

import math

import pytest

from tests.process.club import A_LONG_WAIT, choices, press, table_id, turn
from tests.support.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def lose_reply(club, send, code=10062):
    """Returns once the bot has tried to answer `send()`, and been refused."""
    fault = club.discord.fail("callback", code)
    exchange = send()
    await until(lambda: fault.hits)
    return exchange


@pytest.mark.parametrize("code", [429, 500])
async def test_an_answer_that_meets_a_passing_error_is_sent_again(club, code):
    ann, table = await club.casino()
    club.discord.fail("callback", code)
    reply = await press(ann, table, "stand")
    assert reply.requests[0].error == code
    assert "again" in choices(table)
    assert club.rounds(ann) == 1


async def test_a_500_for_an_answer_that_did_arrive_repeats_nothing(club):
    ann, table = await club.casino()
    club.discord.fail("callback", 500, applied=True)
    reply = await press(ann, table, "stand")
    await until(lambda: 40060 in [request.error for request in reply.requests])
    assert (club.rounds(ann), reply.followups) == (1, [])


@pytest.mark.parametrize("code", [10062, 50027, 50001])
async def test_after_a_lost_reply_the_next_click_shows_the_true_table(club, code):
    ann, table = await club.casino()
    club.discord.fail("edit", 50001, times=math.inf, channel=table.channel)  # no sweeper's help
    await lose_reply(club, lambda: press(ann, table, "stand"), code)
    balance = club.balance(ann)
    assert "hit" in choices(table)

    reply = await press(ann, table, "hit")
    note = await reply.followup()
    assert "again" in choices(table)
    assert note.ephemeral
    assert "moved on" in note.text
    assert (club.balance(ann), club.rounds(ann)) == (balance, 1)


@pytest.mark.parametrize("code", [None, 429, 500])
async def test_after_a_lost_reply_the_sweeper_shows_the_true_table(club, code):
    ann, table = await club.casino()
    if code:
        club.discord.fail("edit", code, channel=table.channel)
    await lose_reply(club, lambda: press(ann, table, "stand"))
    await club.catches_up(table)
    assert f"Balance: {club.balance(ann):,}" in table.text


async def test_a_table_whose_first_message_was_lost_is_posted_by_the_sweeper(club):
    ann, channel = club.discord.member("ann"), club.discord.guild().channel()
    await lose_reply(club, lambda: ann.slash(channel, "blackjack", rules="classroom"))
    club.discord.skip(10)
    (table,) = await until(lambda: list(channel.messages.values()))
    assert (await press(ann, table, "shuffle")).message is table


async def test_a_click_on_a_message_that_has_just_been_deleted_says_how_to_go_on(club):
    ann, bob, table = await club.holdem()
    reply = press(ann, table, "call")
    table.delete()
    await reply
    assert reply.ephemeral
    assert "/poker" in reply.text

    again = (await bob.slash(table.channel, "poker")).message
    assert turn(again) == turn(table) + 1


@pytest.mark.parametrize("loss", ["message", "channel", "access", "server"])
async def test_tables_that_can_no_longer_be_shown_still_pay_everyone(club, loss):
    guild = club.discord.guild()
    channel = guild.channel()
    ann, bob, holdem = await club.holdem(channel)
    cat, blackjack = await club.casino(channel)
    match loss:
        case "message":
            holdem.delete()
            blackjack.delete()
        case "channel":
            channel.deleted = True
        case "access":
            club.discord.fail("edit", 50001, times=math.inf, channel=channel)
        case "server":
            club.discord.remove_bot(guild)

    await club.runs_out(ann, bob, cat)
    assert (club.balance(ann), club.balance(bob), club.rounds(cat)) == (999, 1001, 1)

    rows = f"SELECT 1 FROM live_tables WHERE channel_id = {channel.id}"
    await until(lambda: club.discord.skip(A_LONG_WAIT) or not club.sql(rows))


@pytest.mark.parametrize(("code", "tries"), [(10008, 1), (50001, 1), (503, 2)])
async def test_the_sweeper_tries_an_edit_again_only_if_the_error_may_pass(club, code, tries):
    _, table = await club.casino()
    club.discord.fail("edit", code, times=math.inf, channel=table.channel)
    club.discord.skip(601)
    complaint = f"Could not show table {table_id(table)}"
    await until(lambda: complaint in club.bot.log)
    await club.idles(31)
    await until(lambda: club.bot.log.count(complaint) == tries)


async def test_a_hand_goes_on_when_the_bot_is_removed_and_invited_back(club):
    ann, _, table = await club.holdem()
    club.discord.remove_bot(table.channel.guild)
    await club.check()
    club.discord.add_bot(table.channel.guild)
    await press(ann, table, "call")
    assert "check" in choices(table)


async def test_a_timeout_is_shown_after_every_interaction_token_has_expired(club):
    ann, table = await club.casino()
    club.discord.expire_tokens()
    await club.runs_out(ann)
    await until(lambda: "again" in choices(table))


async def test_a_resumed_gateway_plays_missed_clicks_once_and_repeated_ones_never(club):
    ann, table = await club.classroom()
    seen = await press(ann, table, "shuffle")
    before, requests = turn(table), seen.request_count
    await club.discord.gateway.drop(replay_seen=2)
    await press(ann, table, "shuffle")
    await club.check()
    assert club.saved(table).game.turn == turn(table) == before + 1
    assert seen.request_count == requests
    assert list(table.channel.messages.values()) == [table]


async def test_time_without_the_gateway_counts_against_nobody(club):
    ann, _, table = await club.holdem()
    gateway, edits = club.discord.gateway, table.edits
    gateway.open.clear()
    try:
        await gateway.drop()
        await until(lambda: gateway.waiting)
        await club.idles(600)
    finally:
        gateway.open.set()
    await until(lambda: table.edits > edits)  # with its new deadline
    await press(ann, table, "call")
    assert "check" in choices(table)


async def test_play_goes_on_in_a_new_session_when_the_gateway_will_not_resume(club):
    ann, table = await club.casino()
    gateway = club.discord.gateway
    lost = gateway.sessions[0]
    await gateway.drop(resumable=False)
    await until(lambda: gateway.sessions[0] is not lost)
    await press(ann, table, "stand")
    assert "again" in choices(table)
