"""An all-in and its news on the real process, through kills."""

import math

import pytest

from engine.cards.card import card_text
from tests.process.running_bot import RunningBot, choices, press, table_id
from tests.support.loopback import until


async def test_kills_at_each_street_and_at_the_post_lose_and_repeat_nothing(
    discord, tmp_path, each_database
):
    running = RunningBot(discord, await discord.launch(tmp_path, each_database))
    channel = discord.guild().channel()
    ann, bob, table = await running.holdem(channel)
    host = min(ann, bob, key=lambda member: member.id)
    for choice in ("more", "+host", "+end", "+!end"):
        await press(host, running.seats[host], choice)
    for member, move in ((ann, "allin"), (bob, "call")):
        await running.play(member, move)
        await press(member, running.seats[member], f"+!{move}")
    lost_answer = discord.fail("post", 503, times=math.inf, applied=True)
    await until(lambda: "🔥" in table.text)
    holes = running.saved(table).game.table.deal.hand.players
    for face_down in (2, 1):
        await running.bot.restart()
        await until(lambda most=face_down: table.text.count("🎴") <= most, timeout=30)
    await until(lambda: lost_answer.hits, timeout=30)
    running.bot.kill()
    lost_answer.release()
    await running.bot.restart()
    await until(lambda: discord.skip(10) or not running.sql("SELECT 1 FROM live_tables"))

    (result,) = (message for message in channel.messages.values() if message is not table)
    assert list(choices(result)) == ["hands", "review-night"]
    assert all(card_text(card) in result.text for each in holes for card in each.hole)
    assert running.balance(ann) + running.balance(bob) == 2_000
    assert (running.rounds(ann), running.rounds(bob)) == (1, 1)
    await running.check(channel)


@pytest.mark.asyncio(loop_scope="session")
async def test_news_whose_answer_is_lost_is_not_posted_again_by_another_route(running):
    channel = running.discord.guild().channel()
    ann, bob, table = await running.holdem(channel)
    host = min(ann, bob, key=lambda member: member.id)
    for choice in ("more", "+host", "+end", "+!end"):
        await press(host, running.seats[host], choice)
    running.discord.fail("post", 503, applied=True, channel=channel)
    row = f"SELECT 1 FROM live_tables WHERE id = {table_id(table)}"
    await running.play(ann, "fold")
    await until(lambda: running.discord.skip(10) or not running.sql(row))
    assert len(channel.messages) == 2
