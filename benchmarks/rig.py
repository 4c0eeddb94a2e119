"""A bot process under test, with a stand-in for Discord and a database of its own."""

import asyncio
import json
import statistics
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.crowd import Crowd, Player, Tally, Workload
from benchmarks.scratch import scratch_folder
from benchmarks.stored_games import store_games
from tests.support.loopback import BotProcess, Json, Loopback

MEMBERS = 50
WARM_UP = 500  # interactions before anything is measured
_SPARSE_SECONDS = 0.025  # between the floor's clicks, when it runs beside a single game


@dataclass(frozen=True)
class Leg:
    """Seconds for each click."""

    median: float
    slow: float  # the 99th percentile
    cpu: float


@dataclass
class Rig:
    discord: Loopback
    process: BotProcess
    crowd: Crowd

    async def cpu_per_interaction(self, interactions: int) -> float:
        before = self.process.cpu_seconds
        served = await self.crowd.play(interactions)
        return (self.process.cpu_seconds - before) / served

    async def at_leisure(self, seconds: float) -> Leg:
        before = self.process.cpu_seconds
        latencies = await self.crowd.play_at_leisure(seconds)
        return Leg(
            median=statistics.median(latencies),
            slow=statistics.quantiles(latencies, n=100, method="inclusive")[-1],
            cpu=(self.process.cpu_seconds - before) / len(latencies),
        )

    async def cpu_beside(self, measure: Awaitable[float]) -> tuple[float, float]:
        """What `measure` gives, and the CPU for each of one member's clicks here meanwhile."""
        measuring, tally = asyncio.ensure_future(measure), Tally()
        before = self.process.cpu_seconds
        while not measuring.done():
            await self.crowd.players[0].move(tally)
            await asyncio.sleep(_SPARSE_SECONDS)
        return measuring.result(), (self.process.cpu_seconds - before) / tally.served


@asynccontextmanager
async def croupier(
    workload: Workload, *, members: int = MEMBERS, stored_games: int = 0
) -> AsyncIterator[Rig]:
    """The bot, warmed up by a crowd that has chips to play with."""
    async with stand_in() as (discord, folder):
        crowd, url = Crowd(discord, members, workload), f"sqlite:///{folder / 'bench.db'}"
        if stored_games:
            store_games(url, stored_games)
        process = await discord.launch(folder, {"DATABASE_URL": url})
        for player in crowd.players:
            await player.take_chips()
        async with _warmed_up(Rig(discord, process, crowd)) as rig:
            yield rig


def floor(like: Crowd) -> AbstractAsyncContextManager[Rig]:
    """The floor, with the tables that a crowd has been shown and its share of commands."""
    return floor_showing(like.tables(), len(like.players), like.command_share)


@asynccontextmanager
async def floor_showing(
    tables: list[list[Json]], members: int = MEMBERS, command_share: float = 0
) -> AsyncIterator[Rig]:
    async with stand_in() as (discord, folder):
        crowd = Crowd(discord, members, Workload(command_share=command_share))
        (folder / "tables.json").write_text(json.dumps(tables))
        process = await discord.launch(folder, {"FLOOR_TABLES": "tables.json"}, "benchmarks.floor")
        async with _warmed_up(Rig(discord, process, crowd)) as rig:
            yield rig


@asynccontextmanager
async def stand_in(*, record: bool = False) -> AsyncIterator[tuple[Loopback, Path]]:
    with scratch_folder() as folder:
        # Ten members to a channel, at nine clicks a second each, is more than Discord allows.
        async with Loopback(record=record, rate_limits=False) as discord:
            yield discord, folder


@asynccontextmanager
async def _warmed_up(rig: Rig) -> AsyncIterator[Rig]:
    try:
        await rig.crowd.play(WARM_UP)
        rig.crowd.tally = Tally()
        await rig.crowd.play(WARM_UP)  # tallies the usual mix, without everyone's first command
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
