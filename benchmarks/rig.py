"""A bot process under test, with a stand-in for Discord and a database of its own."""

import asyncio
import json
import statistics
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.crowd import Crowd, Player, Tally, Workload
from benchmarks.stored_games import store_games
from tests.support.loopback import BotProcess, Loopback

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
async def croupier(
    workload: Workload, *, members: int = MEMBERS, stored_games: int = 0, python: Path | None = None
) -> AsyncIterator[Rig]:
    """This checkout's bot, or the one that `python` has installed, warmed up."""
    async with _stand_in() as (discord, folder):
        crowd, url = Crowd(discord, members, workload), f"sqlite:///{folder / 'bench.db'}"
        if stored_games:
            store_games(url, stored_games)
        process = await discord.launch(folder, {"DATABASE_URL": url}, python=python)
        for player in crowd.players:
            await player.take_chips()
        async with _warmed_up(Rig(discord, process, crowd)) as rig:
            yield rig


@asynccontextmanager
async def floor(like: Crowd) -> AsyncIterator[Rig]:
    """The floor, with the tables that a crowd has been shown and its share of commands."""
    async with _stand_in() as (discord, folder):
        crowd = Crowd(discord, len(like.players), Workload(command_share=like.command_share))
        (folder / "tables.json").write_text(json.dumps(like.tables()))
        process = await discord.launch(folder, {"FLOOR_TABLES": "tables.json"}, "benchmarks.floor")
        async with _warmed_up(Rig(discord, process, crowd)) as rig:
            yield rig


@asynccontextmanager
async def _stand_in() -> AsyncIterator[tuple[Loopback, Path]]:
    with tempfile.TemporaryDirectory(prefix="croupier-bench-") as folder:
        # Ten members to a channel, at nine clicks a second each, is more than Discord allows.
        async with Loopback(record=False, rate_limits=False) as discord:
            yield discord, Path(folder)


@asynccontextmanager
async def _warmed_up(rig: Rig) -> AsyncIterator[Rig]:
    try:
        await rig.crowd.play(WARM_UP)
        rig.crowd.tally = Tally()
        await rig.crowd.play(WARM_UP)  # the first commands are behind it, so its mix is the usual
        yield rig
    finally:
        if not rig.process.running or "Traceback" in rig.process.log:
            print(f"The process logged an error or died:\n{rig.process.log[-3000:]}")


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
