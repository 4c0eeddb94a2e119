"""The real process's memory before and after its first chart, and how long a chart takes to come.

Each chart is that of a night of one hand.
"""

import argparse
import asyncio
import sys
import time

from benchmarks.figures import Figure, report
from benchmarks.scratch import scratch_folder
from tests.process.running_bot import choices, seat_from
from tests.support.loopback import Loopback, until

_NIGHTS = 30


async def _seconds_to_chart(discord: Loopback, number: int) -> float:
    """From the result's text."""
    channel = discord.guild().channel()
    host, guest = (discord.member(f"{name} {number}") for name in ("Ann", "Bob"))
    opening = host.slash(channel, "poker", game="holdem")
    seat = await seat_from(opening)
    await guest.click(opening.message, "Join")
    await until(lambda: "start" in choices(seat))
    await host.click(seat, "Start")
    await host.click(seat, custom_id=choices(seat)["more"].replace(":more", ":!end"))
    await host.click(seat, custom_id=choices(seat)["fold"])
    await until(lambda: len(channel.messages) > 1)
    result = channel.messages[max(channel.messages)]
    posted = time.perf_counter()
    await until(lambda: result.files, timeout=60)
    return time.perf_counter() - posted


async def _run() -> bool:
    with scratch_folder() as folder:
        async with Loopback() as discord:
            bot = await discord.launch(folder)

            def memory(when: str) -> Figure:
                return Figure(f"Memory {when}, MB", bot.rss // 10**6)

            figures = [memory("before the first chart")]
            first = await _seconds_to_chart(discord, 0)
            figures.append(memory("after it"))
            later = sorted([await _seconds_to_chart(discord, n) for n in range(1, _NIGHTS)])
            figures += [
                memory(f"after {_NIGHTS} charts"),
                Figure("Seconds from the text to the first chart", first),
                Figure("To a later one, median", later[len(later) // 2]),
            ]
            await bot.terminate()
            return report(figures)


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    return 0 if asyncio.run(_run()) else 1


if __name__ == "__main__":
    sys.exit(main())
