"""Review and /stats, after a move that the clock made."""

from engine.games.common import SOLO_SECONDS
from tests.process.running_bot import RunningBot, choices, press
from tests.support.loopback import until


async def test_an_auto_stand_is_named_in_the_review_and_kept_out_of_stats(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    channel = discord.guild().channel()
    while True:
        ann = discord.member("ann")
        table = (await ann.slash(channel, "blackjack")).message
        if "hit" in choices(table):
            break
    await running.knows_shown(table)
    discord.skip(SOLO_SECONDS + 1)
    await until(lambda: "again" in choices(table))
    review = (await press(ann, table, "review")).message.text
    assert "Time ran out, so the bot chose Stand for you." in review
    stats = (await ann.slash(channel, "stats")).message.text
    assert "Simple" in stats
    assert "Best moves" not in stats
