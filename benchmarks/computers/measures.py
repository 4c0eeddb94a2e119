"""Each part of the benchmark, as the lines that it finds and their targets."""

import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import NamedTuple

from benchmarks.computers import best_response, calibration, references, speed
from benchmarks.computers.matches import habits, win_rate
from benchmarks.computers.players import EASY, HARD, NORMAL, computer, hard_ranges
from benchmarks.computers.recipes import MINDLESS, RECIPES
from benchmarks.intervals import wilson
from engine.games.poker.computers.play import COMPUTERS


class Line(NamedTuple):
    measure: str
    result: object
    target: str = ""
    met: bool = True


Size = Callable[[int], int]


def against_easy(pool: Executor, size: Size) -> Iterator[Line]:
    runs = [
        ("heads-up", 35, pool.submit(win_rate, HARD, EASY, 2, size(40_000))),
        ("six-handed", 50, pool.submit(win_rate, HARD, EASY, 6, size(12_000))),
    ]
    for table, least, run in runs:
        rate = run.result()
        yield Line(f"Hard against Easy, {table}", rate, f"+{least}", rate.mean >= least)


def against_recipes(pool: Executor, size: Size) -> Iterator[Line]:
    runs = {
        name: pool.submit(win_rate, HARD, [rival], 2, size(10_000 if name in RECIPES else 2_000))
        for name, rival in (RECIPES | MINDLESS).items()
    }
    six = pool.submit(win_rate, HARD, [RECIPES["Value only"]], 6, size(4_000))
    for name, run in (runs | {"Value only, six-handed": six}).items():
        yield Line(f"Hard against {name}", run.result(), "above 0", run.result().mean > 0)
    mean = statistics.fmean(runs[name].result().mean for name in RECIPES)
    margin = sum(runs[name].result().margin ** 2 for name in RECIPES) ** 0.5 / len(RECIPES)
    yield Line("The recipes' average", f"{mean:+.0f} ± {margin:.0f}", "above +20", mean > 20)


def exploitation(pool: Executor, size: Size) -> Iterator[Line]:
    runs = {
        name: pool.submit(best_response.winnings, hard_ranges, size(3_000), from_street=street)
        for name, street in (("on every street", 0), ("calling down to the turn", 4))
    }
    for name, run in runs.items():
        won = run.result()
        yield Line(f"A local best response, {name}", won, "under 50", won.mean < 50)


def levels(pool: Executor, size: Size) -> Iterator[Line]:
    runs = {
        "Normal against Easy": pool.submit(win_rate, NORMAL, EASY, 6, size(6_000)),
        "Hard against Normal": pool.submit(win_rate, HARD, NORMAL, 6, size(4_000)),
    }
    for name, run in runs.items():
        yield Line(f"{name}, six-handed", run.result(), "above 0", run.result().mean > 0)
    players = {"Hard": HARD} | {name: computer(name, "normal") for name in COMPUTERS}
    styles = {name: pool.submit(habits, p, NORMAL, size(3_000)) for name, p in players.items()}
    for name, style in styles.items():
        yield Line(name, style.result())


def outside(pool: Executor, size: Size) -> Iterator[Line]:
    calls, nash = references.shove_calls(), references.NASH_CALLS
    yield Line(
        "Calls a shove at 10 big blinds", f"{calls:.1f}%", f"{nash} ± 4", abs(calls - nash) <= 4
    )
    if not references.PLURIBUS.exists():
        yield Line("Beside Pluribus", "skipped: ../shared/data is absent")
        return
    found = references.beside_pluribus()
    for when, least in (("before", 0.89), ("after", 0.71)):
        met = statistics.fmean(found[when]) >= least
        measure = f"Likeliest kind of move is Pluribus's, {when} the flop"
        yield Line(measure, wilson(found[when]), f"{least:.0%}", met)
    met = statistics.fmean(found["differs"]) <= 0.17
    yield Line("Differs on fold or stay", wilson(found["differs"]), "at most 17%", met)


def equity(pool: Executor, size: Size) -> Iterator[Line]:
    runs = [pool.submit(calibration.quotes, [HARD], size(3_000), seed) for seed in (1, 2)]
    found = [quote for run in runs for quote in run.result()]
    for name, some in (("All", found), ("Facing a bet", [q for q in found if q.facing_bet])):
        for count, quoted, (error, margin) in calibration.by_fifth(some):
            measure = f"{name}: {count:,} hints that quote {quoted:.0f}% on average"
            yield Line(measure, f"{error:+.1f} ± {margin:.1f} points", "within 5", abs(error) <= 5)


def timing(pool: Executor, size: Size) -> Iterator[Line]:
    turns = speed.six_handed_turns(size(10_000))
    later = [hand for hand in turns if hand.board]
    for name, some in (("six-handed", turns), ("after the flop", later)):
        median, slow = speed.milliseconds(speed.decide, some)
        result = f"{median:.2f} ms; 99th percentile {slow:.2f}"
        yield Line(f"A decision's median, {name}", result, "under 1 ms", median < 1)
        rate = speed.hands_advised_a_second(some if some is turns else 3 * some)
        yield Line(f"Hands advised a second, {name}", f"{rate:,.0f}", "1,000", rate >= 1_000)
    median, slow = speed.milliseconds(speed.hint, turns[:300])
    yield Line("A hint's median", f"{median:.0f} ms; 99th percentile {slow:.0f}")


PARTS = {
    "easy": against_easy,
    "recipes": against_recipes,
    "best-response": exploitation,
    "levels": levels,
    "references": outside,
    "equity": equity,
    "speed": timing,
}
