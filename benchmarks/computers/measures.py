"""Each part of the benchmark, as the lines that it finds and their targets."""

import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from itertools import islice
from typing import NamedTuple

from benchmarks.computers import all_ins, best_response, calibration, references, rivers, speed
from benchmarks.computers.matches import BIG_BLIND, habits, win_rate
from benchmarks.computers.players import EASY, NORMAL, QUICK, computer, hard_ranges, quick_ranges
from benchmarks.computers.recipes import MINDLESS, RECIPES
from benchmarks.intervals import Estimate, wilson
from engine.games.poker.analysis import river
from engine.games.poker.betting.story import STREETS
from engine.games.poker.computers.play import COMPUTERS
from engine.text.languages import english


class Line(NamedTuple):
    measure: str
    result: object
    target: str = ""
    met: bool = True


Size = Callable[[int], int]


def against_easy(pool: Executor, size: Size) -> Iterator[Line]:
    runs = [
        ("heads-up", 35, pool.submit(win_rate, QUICK, EASY, 2, size(40_000))),
        ("six-handed", 50, pool.submit(win_rate, QUICK, EASY, 6, size(12_000))),
    ]
    for table, least, run in runs:
        rate = run.result()
        yield Line(f"Hard against Easy, {table}", rate, f"+{least}", rate.mean >= least)


def against_recipes(pool: Executor, size: Size) -> Iterator[Line]:
    runs = {
        name: pool.submit(win_rate, QUICK, [rival], 2, size(10_000 if name in RECIPES else 2_000))
        for name, rival in (RECIPES | MINDLESS).items()
    }
    six = pool.submit(win_rate, QUICK, [RECIPES["Value only"]], 6, size(4_000))
    for name, run in (runs | {"Value only, six-handed": six}).items():
        yield Line(f"Hard against {name}", run.result(), "above 0", run.result().mean > 0)
    mean = statistics.fmean(runs[name].result().mean for name in RECIPES)
    margin = sum(runs[name].result().margin ** 2 for name in RECIPES) ** 0.5 / len(RECIPES)
    yield Line("The recipes' average", f"{mean:+.0f} ± {margin:.0f}", "above +20", mean > 20)


def exploitation(pool: Executor, size: Size) -> Iterator[Line]:
    runs = {
        name: pool.submit(best_response.winnings, quick_ranges, size(3_000), from_street=street)
        for name, street in (("on every street", 0), ("calling down to the turn", 4))
    }
    for name, run in runs.items():
        won = run.result()
        yield Line(f"A local best response, {name}", won, "under 50", won.mean < 50)


def levels(pool: Executor, size: Size) -> Iterator[Line]:
    runs = {
        "Normal against Easy": pool.submit(win_rate, NORMAL, EASY, 6, size(6_000)),
        "Hard against Normal": pool.submit(win_rate, QUICK, NORMAL, 6, size(4_000)),
    }
    for name, run in runs.items():
        yield Line(f"{name}, six-handed", run.result(), "above 0", run.result().mean > 0)
    players = {"Hard": QUICK} | {name: computer(name, "normal") for name in COMPUTERS}
    styles = {name: pool.submit(habits, p, NORMAL, size(3_000)) for name, p in players.items()}
    for name, style in styles.items():
        yield Line(name, style.result())


def outside(pool: Executor, size: Size) -> Iterator[Line]:
    calls, nash = references.shove_calls(), all_ins.NASH_CALLS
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
    runs = [pool.submit(calibration.quotes, [QUICK], size(750), seed) for seed in (1, 2)]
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


def coach_timing(pool: Executor, size: Size) -> Iterator[Line]:
    turns = speed.six_handed_turns(size(2_000))
    speed.hint(turns.pop())  # not timed: the first hint builds the tables
    for cards, street in STREETS.items():
        some = [hand for hand in turns if len(hand.board) == cards][: size(50)]
        median, slow = speed.milliseconds(speed.hint, some)
        yield Line(f"A hint: {english(street)}", f"{median:.0f} ms; 99th percentile {slow:.0f}")
    median, slow = speed.milliseconds(speed.review, speed.easy_hands(size(20)))
    yield Line("A review of Easy's play", f"{median:.0f} ms; 99th percentile {slow:.0f}")


def solver(pool: Executor, size: Size) -> Iterator[Line]:
    gaps, seconds = zip(*map(_solve, islice(rivers.rivers([QUICK], 2, 1), size(100))), strict=True)
    most = f"{100 * statistics.fmean(gaps):.2f}% of the pot; at most {100 * max(gaps):.2f}%"
    yield Line("The solver's own exploitability", most, "0.5%", max(gaps) <= 0.005)
    median = statistics.median(seconds)
    yield Line("A solve", f"{median:.2f} s; at most {max(seconds):.2f}", "0.5 s", median <= 0.5)
    targets = {"Hard's river": hard_ranges, "the same without the solver": quick_ranges}
    runs = {name: pool.submit(rivers.given_away, t, size(20)) for name, t in targets.items()}
    for name, run in runs.items():
        mean, margin = Estimate.of(run.result())
        yield Line(
            f"A best response to {name}", f"{100 * mean:.1f} ± {100 * margin:.1f}% of the pot"
        )


def _solve(found: rivers.River) -> tuple[float, float]:
    hand, began = found.hand.seen_by(None), time.process_time()
    solved = river.solved(hand, None, found.seat)
    return solved.exploitability(river.pot_worth(hand, None)), time.process_time() - began


def solver_gains(pool: Executor, size: Size) -> Iterator[Line]:
    tables = {"Easy, heads-up": (EASY, 2), "Easy, six-handed": (EASY, 6)}
    tables["the seven recipes, heads-up"] = (list(RECIPES.values()), 2)
    runs = {name: pool.submit(rivers.solver_gain, *t, size(150)) for name, t in tables.items()}
    for name, run in runs.items():
        mean, margin = gain = run.result()
        yield Line(f"The solver adds, against {name}", gain, "no clear fall", mean + margin >= 0)


def short_stacks(pool: Executor, size: Size) -> Iterator[Line]:
    nash = all_ins.NASH_PUSHES, all_ins.NASH_CALLS
    for name, ours, theirs in zip(
        ("Pushes", "Calls"), all_ins.heads_up_at_ten(), nash, strict=True
    ):
        met = abs(ours - theirs) <= 1
        yield Line(f"{name}, heads-up at 10 big blinds", f"{ours:.1f}%", f"{theirs} ± 1", met)
    shover = [MINDLESS["Always all-in"]]
    normal = pool.submit(win_rate, NORMAL, shover, 6, size(1_500), 10 * BIG_BLIND)
    runs = [pool.submit(all_ins.contradictions, size(1_000), seed) for seed in (1, 2, 3)]
    rate, found = normal.result(), sum(run.result() for run in runs)
    yield Line("Normal against five shovers, at 10 big blinds", rate, "above 0", rate.mean > 0)
    yield Line(f"Advice against its figures, in {3 * size(1_000):,} all-ins", found, "0", not found)


PARTS = {
    "easy": against_easy,
    "recipes": against_recipes,
    "best-response": exploitation,
    "levels": levels,
    "references": outside,
    "equity": equity,
    "speed": timing,
    "coach-speed": coach_timing,
    "solver": solver,
    "solver-gains": solver_gains,
    "all-ins": short_stacks,
}
