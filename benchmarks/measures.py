"""Each row of the load benchmark, as the figures that it finds and their targets."""

import asyncio
import statistics
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from benchmarks.cash_table import cash_tables
from benchmarks.crowd import GAMES, Tally, Workload
from benchmarks.figures import Figure
from benchmarks.night import new_night
from benchmarks.rig import (
    MEMBERS,
    WARM_UP,
    Pairs,
    Rig,
    compare_cpu,
    croupier,
    deal_to,
    floor,
    floor_showing,
)
from benchmarks.tournaments.moves import ENTRANTS, full_tournament

MB = 1e6
FEW_GAMES = 1000
BURST = 500
HANDS_A_LEG = 6
SECONDS_A_LEG = 4
MOVES_A_LEG = 160  # about one hand at every table, since a hand's last move costs the most
VISITORS = 300
MOST_CPU = 2.5  # times the floor's
WORKLOADS = {
    **{f"{game}, one table": Workload((game,)) for game in GAMES},
    # Members who never press Play again: every second or third interaction is a command.
    **{
        f"{game}, new tables": Workload((game,), command_share=0, plays_again=False)
        for game in ("Simple", "Casino")
    },
}


@dataclass(frozen=True)
class Size:
    legs: int
    long_legs: int
    leg: int  # interactions
    many_games: int
    long_run: int  # interactions


FULL = Size(legs=5, long_legs=3, leg=750, many_games=100_000, long_run=100_000)
SHORT = Size(legs=2, long_legs=1, leg=500, many_games=10_000, long_run=10_000)


async def answer(size: Size) -> AsyncIterator[Figure]:
    """From a click in Simple blackjack to Discord's receipt of the answer, with the commit."""
    name = f"{MEMBERS} members, 2 clicks a second"
    async with croupier(Workload(command_share=0)) as bot, floor(like=bot.crowd) as bare:
        legs = [
            (await bot.at_leisure(SECONDS_A_LEG), await bare.at_leisure(SECONDS_A_LEG))
            for _ in range(size.legs)
        ]
    for what, pairs, target in (
        ("median", Pairs([(ours.median, its.median) for ours, its in legs]), None),
        ("99th pct.", Pairs([(ours.slow, its.slow) for ours, its in legs]), None),
        ("CPU", Pairs([(ours.cpu, its.cpu) for ours, its in legs]), MOST_CPU),
    ):
        yield Figure(f"{name}: {what} / floor's", pairs.ratio, target, pairs.describe("ms", 1000))
    yield _unserved(name, bot.crowd.tally)


async def cpu(size: Size) -> AsyncIterator[Figure]:
    """Each member acts as fast as one may. The bot and the floor take turns, a leg each."""
    for name, workload in WORKLOADS.items():
        async with croupier(workload) as bot, floor(like=bot.crowd) as bare:
            legs = await compare_cpu(bot, bare, size.legs, size.leg)
            rss = bot.process.rss, bare.process.rss
        crowd = bot.crowd
        detail = (
            f"{legs.describe('ms', 1000)}; {crowd.command_share:.0%} commands; "
            f"{crowd.click_requests / crowd.clicks:.3f} requests a click"
        )
        yield Figure(f"{name}: CPU / floor's", legs.ratio, MOST_CPU, detail)
        yield _memory_ratio(f"{name}: memory / floor's", *rss, 2)
        yield _unserved(name, crowd.tally)


async def memory(size: Size) -> AsyncIterator[Figure]:
    """Every game, with about a quarter hints, menus and abandoned modals, so NumPy is loaded."""
    interactions = size.long_run // 5  # enough to fill the bounded caches, as `growth` shows
    name = f"{interactions:,} interactions"
    async with _every_game() as bot:
        await bot.crowd.play(interactions, asides=True)
        ours = bot.process.rss
    async with floor(like=bot.crowd) as bare:
        await bare.crowd.play(interactions // 4)
        yield _memory_ratio(f"{name}: memory / floor's", ours, bare.process.rss, 2)
    tally = bot.crowd.tally
    absent = sum(not tally.outcomes[kind] for kind in ("private", "modal"))
    yield Figure(f"{name}: kinds of reply never drawn", absent, 0, "of private replies and modals")
    yield _unserved(name, tally)


async def requests(size: Size) -> AsyncIterator[Figure]:
    """Counts every request that is made with a click's token."""
    async with croupier(Workload(("Simple", "Casino"))) as bot:
        await bot.crowd.play(size.leg)
    clicks, sent = bot.crowd.clicks, bot.crowd.click_requests
    yield Figure("Blackjack: requests a click", sent / clicks, 1, f"{sent:,} for {clicks:,} clicks")
    yield _unserved("Blackjack", bot.crowd.tally)


async def tournament(size: Size) -> AsyncIterator[Figure]:
    name = f"Tournament of {ENTRANTS}"
    async with full_tournament() as played, floor_showing(played.seats_moved_from) as bare:
        sent = len(played.discord.requests())
        legs = Pairs(
            [await bare.cpu_beside(played.cpu_per_move(MOVES_A_LEG)) for _ in range(size.long_legs)]
        )
        sent = len(played.discord.requests()) - sent
        yield Figure(f"{name}: CPU a move / floor's", legs.ratio, None, legs.describe("ms", 1000))
        yield Figure(f"{name}: requests a move", sent / (size.long_legs * MOVES_A_LEG))
        for figure in played.faults():
            yield figure


async def cash(size: Size) -> AsyncIterator[Figure]:
    name = f"Cash move, {VISITORS} visitors / none"
    with cash_tables() as (old, new):
        for _ in range(VISITORS):
            old.host_a_visitor()
        # Many short legs, since the target is narrower than a machine's drift over a long one.
        legs = [(old.measure_hand(), new.measure_hand()) for _ in range(10 * size.legs)]
    times = Pairs([(first.cpu, second.cpu) for first, second in legs])
    yield Figure(f"{name}: CPU", times.ratio, 1.1, times.describe("ms", 1000))
    sizes = Pairs([(first.snapshot_bytes, second.snapshot_bytes) for first, second in legs])
    yield Figure(f"{name}: snapshot", sizes.ratio, 1.25, sizes.describe("KB", 0.001))


async def night(size: Size) -> AsyncIterator[Figure]:
    """One table leaves a process idle, which makes each click dearer than in a crowd."""
    name = "Hold'em night"
    async with new_night() as played:
        # Warm up until the public message's token has expired, as it has for most of a night.
        await played.play(hands=1)
        moves_before, requests_before = played.moves, len(played.discord.requests())
        async with floor_showing(played.seats_moved_from) as bare:
            # Both run at the same time, since neither is busy, so machine noise affects both.
            legs = Pairs(
                [await bare.cpu_beside(played.cpu_per_move(HANDS_A_LEG)) for _ in range(size.legs)]
            )
        moves, requests = played.moves - moves_before, played.discord.requests()[requests_before:]
        faults = [figure.name for figure in played.figures() if not figure.met]
    yield Figure(f"{name}: CPU a move / floor's", legs.ratio, None, legs.describe("ms", 1000))
    routes = Counter(request.route for request in requests).most_common()
    detail = (
        f"{', '.join(f'{count:,} {route}' for route, count in routes)}; "
        f"{sum(request.error == 429 for request in requests)} met a rate limit"
    )
    yield Figure(f"{name}: requests a move", len(requests) / moves, None, detail)
    yield Figure(f"{name}: checks failed", len(faults), 0, "; ".join(faults))


async def stored(size: Size) -> AsyncIterator[Figure]:
    name = f"{size.many_games:,} / {FEW_GAMES:,} stored games"
    async with (
        croupier(Workload(), stored_games=size.many_games) as many,
        croupier(Workload(), stored_games=FEW_GAMES) as few,
    ):
        starts = Pairs([(await _restart(many), await _restart(few)) for _ in range(size.legs)])
        waits = (
            f"ready in {many.process.startup_seconds:.2f} and {few.process.startup_seconds:.2f} s"
        )
        # A start is short, and so noisier than a leg. Loading the games would multiply it.
        yield Figure(
            f"{name}: start-up CPU", starts.ratio, 1.25, f"{starts.describe('s')}; {waits}"
        )
        for rig in (many, few):
            await rig.crowd.play(WARM_UP)
        legs = await compare_cpu(many, few, size.legs, size.leg)
        yield Figure(f"{name}: CPU", legs.ratio, 1.1, legs.describe("ms", 1000))
        yield _memory_ratio(f"{name}: memory", many.process.rss, few.process.rss, 1.1)
        yield _unserved(name, many.crowd.tally)


async def growth(size: Size) -> AsyncIterator[Figure]:
    name = f"{size.long_run:,} interactions"
    async with _every_game() as bot:
        samples = []
        for _ in range(10):
            await bot.crowd.play(size.long_run // 10, asides=True)
            samples.append(bot.process.rss)
        tally = bot.crowd.tally
    by_tenth = " ".join(f"{sample / MB:.1f}" for sample in samples)
    # The first fifth fills the bounded caches.
    peak = max(samples[1:]) / samples[1]
    yield Figure(f"{name}: peak memory / at a fifth", peak, 1.05, f"MB by tenth: {by_tenth}")
    yield _unserved(name, tally)


async def burst(size: Size) -> AsyncIterator[Figure]:
    """Each member has a table of Simple blackjack, and all click at the same moment."""
    name = f"Burst of {BURST} clicks"
    async with croupier(Workload(), members=BURST) as bot:
        players, tally = bot.crowd.players, Tally()
        await deal_to(players, Tally())
        await asyncio.gather(*(player.move(tally) for player in players))
        late = BURST - len(tally.latencies)
        yield Figure(f"{name}: past the deadline", late, 0, _latencies(tally))
        yield _unserved(name, tally)


def _every_game() -> AbstractAsyncContextManager[Rig]:
    # More members than elsewhere, since each is held to its own pace and the run is long.
    return croupier(Workload(tuple(GAMES)), members=2 * MEMBERS)


async def _restart(rig: Rig) -> float:
    """CPU seconds up to the first answer."""
    await rig.process.restart()
    await rig.crowd.players[0].deal(rig.crowd.tally)
    return rig.process.cpu_seconds


def _memory_ratio(name: str, first: int, second: int, at_most: float) -> Figure:
    return Figure(name, first / second, at_most, f"{first / MB:.1f} against {second / MB:.1f} MB")


def _unserved(name: str, tally: Tally) -> Figure:
    unserved = tally.outcomes.total() - tally.served
    return Figure(f"{name}: refused or unanswered", unserved, 0, f"{tally}; {_latencies(tally)}")


def _latencies(tally: Tally) -> str:
    if not tally.latencies:
        return "no answers"
    median, worst = statistics.median(tally.latencies), max(tally.latencies)
    return f"answered in {median * 1000:.0f} ms (median), {worst * 1000:.0f} ms (worst)"
