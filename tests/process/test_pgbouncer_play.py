"""The bot's database is PgBouncer in transaction mode, with fewer sessions than it has workers."""

import random

from tests.process.random_players import playing, seat_players
from tests.process.running_bot import RunningBot
from tests.support.loopback import until
from tests.support.postgres import pooled_database


async def test_a_crowd_plays_through_pgbouncer_and_through_a_kill(discord, tmp_path):
    with pooled_database() as url:
        running = RunningBot(discord, await discord.launch(tmp_path, {"DATABASE_URL": url}))
        crowd = await seat_players(running, random.Random(3))
        async with playing(crowd):
            await until(lambda: all(players.answers > 15 for players in crowd))
            running.bot.kill()
        for players in crowd:
            players.check_nothing_seen_is_lost()
        await running.bot.restart()

        await running.runs_out(*(member for players in crowd for member in players.members))
        member, channel = crowd[0].members[0], crowd[0].message.channel
        for command in ("chips", "stats", "history", "leaderboard", "daily"):
            await member.slash(channel, command)
        menu = (await member.slash(channel, "privacy")).message
        assert (await member.click(menu, "Download")).message.files
        await running.check()
        assert "Cannot use the database" not in running.bot.log
        assert await running.bot.terminate() == 0
