"""A bot process under test, with a stand-in for Discord and a database of its own."""

import asyncio
import json
import statistics
import tempfile
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.crowd import Crowd, Player, Tally
from benchmarks.stored_games import grant_chips, store_games
from tests.support.loopback import BotProcess, Json, Loopback

MEMBERS = 50
WARM_UP = 500  # interactions before anything is measured


@dataclass
class Rig:
    discord: Loopback
    process: BotProcess
    crowd: Crowd

    async def cpu_per_interaction(self, interactions: int) -> float:
        before = self.process.cpu_seconds
        served = await self.crowd.play(interactions)
        return (self.process.cpu_seconds - before) / served


@asynccontextmanager
async def running(
    *,
    floor: list[list[Json]] | None = None,
    members: int = MEMBERS,
    games: Sequence[str] = ("Simple",),
    stored_games: int = 0,
) -> AsyncIterator[Rig]:
    """Croupier, warmed up; or the floor, if given the tables that it is to show."""
    with tempfile.TemporaryDirectory(prefix="croupier-bench-") as name:
        folder = Path(name)
        async with Loopback(record=False) as discord:
            crowd = Crowd(discord, members, games)
            if floor is None:
                url = f"sqlite:///{folder / 'bench.db'}"
                store_games(url, stored_games)
                grant_chips(url, (player.wallet for player in crowd.players))
                process = await discord.launch(folder, {"DATABASE_URL": url})
            else:
                (folder / "tables.json").write_text(json.dumps(floor))
                env = {"FLOOR_TABLES": "tables.json"}
                process = await discord.launch(folder, env, "benchmarks.floor")
            try:
                await crowd.play(WARM_UP)
                crowd.tally = Tally()
                yield Rig(discord, process, crowd)
            finally:
                if not process.running or "Traceback" in process.log:
                    print(f"The process logged an error or died:\n{process.log[-3000:]}")


async def deal_to(players: Iterable[Player], tally: Tally) -> None:
    """Opens a table for each, a few at a time, so that the bot is never too busy."""
    waiting = iter(players)

    async def deal() -> None:
        for player in waiting:
            await player.deal(tally)

    await asyncio.gather(*(deal() for _ in range(MEMBERS)))


@dataclass
class Pairs:
    """Two things measured in turn, so that a noisy machine affects both alike."""

    pairs: list[tuple[float, float]]

    @property
    def medians(self) -> tuple[float, float]:
        firsts, seconds = zip(*self.pairs, strict=True)
        return statistics.median(firsts), statistics.median(seconds)

    @property
    def ratio(self) -> float:
        return statistics.median(first / second for first, second in self.pairs)

    def describe(self, unit: str, scale: float = 1) -> str:
        first, second = (median * scale for median in self.medians)
        ratios = [a / b for a, b in self.pairs]
        return (
            f"{first:.3g} against {second:.3g} {unit}; {min(ratios):.2f}-{max(ratios):.2f} by leg"
        )


async def compare_cpu(first: Rig, second: Rig, legs: int, interactions: int) -> Pairs:
    return Pairs(
        [
            (
                await first.cpu_per_interaction(interactions),
                await second.cpu_per_interaction(interactions),
            )
            for _ in range(legs)
        ]
    )
