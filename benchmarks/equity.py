"""Exact equity of AhKh against QsQc, beside a loop over phevaluator.

    python -m benchmarks.equity

Both sides have their imports done and their look-up tables ready: phevaluator's are compiled in,
and the one-off cost of building ours is shown apart. Neither side remembers an answer. The target
is judged against the quickest loop, which hands integers straight to phevaluator's C function.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import combinations
from statistics import median
from time import process_time
from timeit import timeit

from phevaluator import Card as TheirCard
from phevaluator import _pheval, evaluate_7cards

from benchmarks.figures import Figure, report
from engine.cards.card import Card
from engine.cards.reader import read_cards
from engine.games.poker.equity import tally

TARGET = 2
_RUNS = 5
_HANDS = (read_cards("AhKh"), read_cards("QsQc"))
_FLOP = read_cards("2h7hTd")

_Counts = tuple[list[int], int]


def _ours(board: tuple[Card, ...]) -> _Counts:
    counted = tally(_HANDS, board)
    return counted.wins, counted.ties


def _loop(evaluate: Callable[..., int], board: tuple[Card, ...]) -> _Counts:
    seen = [TheirCard.to_id(held) for held in (*_HANDS[0], *_HANDS[1], *board)]
    a, b, c, d, *flop = seen
    unseen = [number for number in range(52) if number not in seen]
    first = second = ties = 0
    # Written out for each street, since building or unpacking a tuple would slow the loop.
    if flop:
        v, w, x = flop
        for y, z in combinations(unseen, 2):
            lead = evaluate(c, d, v, w, x, y, z) - evaluate(a, b, v, w, x, y, z)
            if lead > 0:
                first += 1
            elif lead:
                second += 1
            else:
                ties += 1
    else:
        for v, w, x, y, z in combinations(unseen, 5):
            lead = evaluate(c, d, v, w, x, y, z) - evaluate(a, b, v, w, x, y, z)
            if lead > 0:
                first += 1
            elif lead:
                second += 1
            else:
                ties += 1
    return [first, second], ties


def _race(street: str, board: tuple[Card, ...], repeats: int) -> Figure:
    contenders = {
        "Croupier": partial(_ours, board),
        "phevaluator's C function": partial(_loop, _pheval.evaluate_7cards, board),
        "phevaluator.evaluate_7cards": partial(_loop, evaluate_7cards, board),
    }
    answers = [count() for count in contenders.values()]
    if answers.count(answers[0]) != len(answers):
        sys.exit(f"The answers differ: {answers}")
    # They take turns, so that a busy spell on the machine falls on all alike.
    rounds = [
        [timeit(count, timer=process_time, number=repeats) for count in contenders.values()]
        for _ in range(_RUNS)
    ]
    seconds: list[float] = [median(runs) / repeats for runs in zip(*rounds, strict=True)]
    print(f"{street}: CPU time, median of {_RUNS}")
    for name, taken in zip(contenders, seconds, strict=True):
        print(f"  {name:<29}{taken * 1000:>11,.3f} ms{taken / seconds[0]:>8.1f}x")
    return Figure(f"{street}: times as fast as the loop", seconds[1] / seconds[0], at_least=TARGET)


def main() -> int:
    start = process_time()
    _ours(_FLOP)
    print(f"First answer, with our tables to build: {(process_time() - start) * 1000:.0f} ms")
    flop, preflop = _race("Flop", _FLOP, repeats=200), _race("Pre-flop", (), repeats=1)
    return 0 if report([flop, preflop]) else 1


if __name__ == "__main__":
    sys.exit(main())
