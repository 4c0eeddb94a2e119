"""What clicks wait while a season of 100,000 wallets ends, on the real process.

    python -m benchmarks.season_end [EMPTY_DATABASE_URL]

With no address it uses a temporary SQLite file. It exits with 1 on a missed target.
"""

import argparse
import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path

from discord import Permissions

from benchmarks.crowd import Player, Tally, Workload
from benchmarks.figures import Figure, report
from benchmarks.large_server import MEMBERS, POOREST, fill
from benchmarks.scratch import empty_database, scratch_folder
from engine.store import seasons
from engine.store.admin.audit import audit
from engine.store.db.connection import Connection
from engine.store.db.upgrade import open_database
from tests.support.loopback import Loopback, until

_PLAYERS = 20
_PACE_SECONDS = 0.5
_PATIENCE_SECONDS = 15 * 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("address", nargs="?", metavar="EMPTY_DATABASE_URL")
    with scratch_folder() as folder:
        address = empty_database(parser.parse_args().address, folder)
        if not report(asyncio.run(_run(address, folder))):
            sys.exit("A target was missed.")


async def _run(address: str, folder: Path) -> list[Figure]:
    database, tally = open_database(address), Tally()
    async with Loopback(record=False, rate_limits=False) as discord:
        guild = discord.guild()
        news, cards = guild.channel(), guild.channel()
        fill(database, guild.id, time.time())
        for number in range(MEMBERS):
            discord.member(f"member{number}", id=POOREST + number)
        await discord.launch(folder, {"DATABASE_URL": address})
        # For chips, in the same server, so that they need the same worker and the same tables.
        players = [Player(discord, cards, n, Workload(("Casino",))) for n in range(_PLAYERS)]
        for player in players:
            await player.take_chips()
            await player.deal(Tally())
        manager = discord.member("manager", permissions=Permissions(manage_guild=True).value)
        await manager.slash(news, "settings change", seasons="manual")
        question = await manager.slash(news, "settings end_season")

        def top_tens() -> int:
            return sum("is over" in message.text for message in news.messages.values())

        async def play(player: Player) -> None:
            while not named.done():
                await player.play(tally)
                await asyncio.sleep(_PACE_SECONDS)

        began, named = time.monotonic(), asyncio.create_task(until(top_tens, _PATIENCE_SECONDS))
        confirmed = manager.click(question.message, "End the season")
        await asyncio.gather(named, confirmed, *map(play, players))
        seconds = time.monotonic() - began
    with closing(Connection(database)) as db:
        differences = db.run(audit, write=False).differences
        ranked = db.run(lambda db: seasons.load(db, guild.id, 1).ranked, write=False)
    return [
        Figure(f"{database.engine.name}: seconds until the top ten", seconds),
        Figure("The slowest answer, in seconds", max(*tally.latencies, confirmed.latency), 1),
        Figure("Refused or unanswered", tally.outcomes.total() - tally.served, 0, str(tally)),
        Figure("Members not ranked", MEMBERS + _PLAYERS - ranked, 0),
        Figure("Differences in the audit", len(differences), 0),
    ]


if __name__ == "__main__":
    main()
