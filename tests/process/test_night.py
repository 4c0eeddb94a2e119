"""A short night of Hold'em, as benchmarks/night.py plays it."""

from benchmarks.night import Night
from engine.games.poker.table.state import SHOWDOWN_SECONDS
from tests.process.running_bot import RunningBot, press, turn
from tests.support.loopback import until

SLOWLY = (30, 40)  # seconds for a move, so that a few hands outlast a token


async def test_a_night_takes_one_seat_each_and_one_more_after_a_kill(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    night = Night(running, discord.guild().channel(), SLOWLY)
    await night.play(3, kill_in_hand=2)
    assert [figure for figure in night.figures() if not figure.met] == []
    assert night.before_kill == dict.fromkeys(night.members, 1)


async def test_in_a_private_channel_the_seats_play_on_when_the_public_messages_token_dies(
    discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    night = Night(running, discord.guild().private_channel(), SLOWLY)
    await night.play(3)
    assert [figure for figure in night.figures() if not figure.met] == []
    assert turn(night.public) < running.saved(night.public).game.turn

    # A turn on its player's seat has been shown, so its clock runs.
    discord.skip(SHOWDOWN_SECONDS)
    await until(lambda: running.saved(night.public).game.table.running)
    await running.knows_shown(night.public)
    before = running.saved(night.public).game.turn
    discord.skip(61)
    await until(lambda: running.saved(night.public).game.turn > before)
    assert not any("paused" in text for _, text in night.channel.texts_shown)

    await running.reopen_seat(night.members[0], night.public)
    await running.all_show(night.public)


async def test_in_a_private_channel_a_seats_token_posts_the_mention_and_the_result(
    discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    channel = discord.guild().private_channel()
    ann, bob, table = await running.holdem(channel)
    await running.knows_shown(table)
    await running.bot.restart()

    def posted(words):
        return [m for m in channel.messages.values() if words in m.text]

    await running.play(ann, "call")
    await until(lambda: posted(f"<@{bob.id}>"))
    for choice in ("more", "+host", "+end", "+!end"):
        await press(ann, running.seats[ann], choice)
    await press(bob, running.seats[bob], "more")
    await running.play(bob, "raise-min")
    await running.play(ann, "fold")
    (result,) = await until(lambda: discord.skip(1) or posted("The night's result"))
    assert result is not table
