"""Whether other members' clicks wait while rivers are solved: `python -m benchmarks.thinking`.

It exits with 1 on a missed target.
"""

import asyncio
import statistics
import sys
from contextlib import suppress

from benchmarks.figures import Figure, report
from benchmarks.scratch import scratch_folder
from tests.process.running_bot import cards_on, choices, press, seat_from
from tests.support.loopback import Loopback

_CLICKS, _PAUSE_SECONDS = 500, 0.04
_STUDENTS = 3
_MOST_MS = 100


async def _latencies(discord: Loopback) -> list[float]:
    taken = []
    for _ in range(_CLICKS // 20):
        member = discord.member("Ann")
        table = (await member.slash(discord.guild().channel(), "poker")).message
        for _ in range(20):
            taken.append(1e3 * (await press(member, table, "again")).latency)
            await asyncio.sleep(_PAUSE_SECONDS)
    return taken


async def _study(discord: Loopback, hints: list[float]) -> None:
    """Call a Hard computer down, and ask for a hint on the river, over and over."""
    while True:
        member = discord.member("Bob")
        opening = member.slash(discord.guild().channel(), "poker", computers=1, level="hard")
        seat = await seat_from(opening)
        while move := next((m for m in ("check", "call") if m in choices(seat)), None):
            if len(cards_on(seat)) == 7:
                hint = choices(seat)[move].replace(move, "hint")
                hints.append((await member.click(seat, custom_id=hint)).latency)
                break
            await press(member, seat, move)


def _figure(name: str, taken: list[float], most: float | None = None) -> Figure:
    detail = f"median {statistics.median(taken):.0f} ms, slowest {max(taken):.0f}"
    return Figure(name, round(statistics.quantiles(taken, n=100)[-1]), most, detail)


async def _measure() -> bool:
    with scratch_folder() as folder:
        async with Loopback() as discord:
            await discord.launch(folder)
            idle, hints = await _latencies(discord), list[float]()
            studying = asyncio.gather(*(_study(discord, hints) for _ in range(_STUDENTS)))
            busy = await _latencies(discord)
            studying.cancel()
            with suppress(asyncio.CancelledError):
                await studying
    return report(
        [
            _figure("A click alone, 99th percentile in ms", idle),
            _figure("The same while rivers are solved without a pause", busy, _MOST_MS),
            _figure(
                f"The first answer to those {len(hints)} river hints", [1e3 * h for h in hints]
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(not asyncio.run(_measure()))
