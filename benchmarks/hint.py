"""The hardest cold hint, 2,2 against a 2, beside the tests' plain memoised recursion.

    python -m benchmarks.hint

Each measurement is the CPU time of a new process's first answer, so no table, cache or solver
module is there beforehand. Only Python's start-up and what the bot imports as it starts are left
out. The target is judged with NumPy's import counted, which a bot pays for once.
"""

import importlib
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from math import isclose
from multiprocessing import get_context
from statistics import median
from time import process_time, sleep

from benchmarks.figures import Figure, report
from engine.cards.card import Card
from engine.coach.advice import advise
from engine.coach.blackjack.values import move_values
from engine.games.questions import BlackjackQuestion
from engine.text.languages import ENGLISH

TARGET = 20
_RUNS = 3
_QUESTION = BlackjackQuestion(
    rules="casino",
    hand=(Card("2S"), Card("2H")),
    upcard=Card("2D"),
    moves=("stand", "hit", "double", "split", "surrender"),
)

_Timed = tuple[float, dict[str, float]]


def _recursion() -> _Timed:
    oracle = importlib.import_module("tests.support.blackjack_oracle")
    start = process_time()
    values = oracle.Casino(upcard=2).values((2, 2), oracle.shoe_without((2, 2, 2), packs=6))
    return process_time() - start, values


def _first_hint() -> _Timed:
    start = process_time()
    advise(_QUESTION, ENGLISH)
    return process_time() - start, move_values(_QUESTION)


def _first_hint_with_numpy_loaded() -> _Timed:
    importlib.import_module("numpy")
    sleep(0.5)  # the threads of NumPy's BLAS spin for a moment after they start
    return _first_hint()


def _in_new_process(measure: Callable[[], _Timed]) -> _Timed:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure).result()


def main() -> int:
    contenders = {
        "Plain memoised recursion": _recursion,
        "Cold hint, NumPy's import too": _first_hint,
        "Cold hint, NumPy already loaded": _first_hint_with_numpy_loaded,
    }
    # They take turns, so that a busy spell on the machine falls on all alike.
    rounds = [list(map(_in_new_process, contenders.values())) for _ in range(_RUNS)]
    (_, expected), *hints = rounds[0]
    for _, values in hints:
        if not all(isclose(values[move], expected[move], abs_tol=1e-9) for move in expected):
            sys.exit(f"The answers differ: {values} and {expected}")
    seconds = [median(taken for taken, _ in runs) for runs in zip(*rounds, strict=True)]
    print(f"2,2 against a 2: CPU time, median of {_RUNS} new processes")
    for name, taken in zip(contenders, seconds, strict=True):
        print(f"{name:<33}{taken * 1000:>9,.0f} ms{seconds[0] / taken:>8.1f}x")
    speed = Figure("Times as fast as the recursion", seconds[0] / seconds[1], at_least=TARGET)
    return 0 if report([speed]) else 1


if __name__ == "__main__":
    sys.exit(main())
