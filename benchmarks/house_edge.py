"""Casino blackjack's house edge, measured by playing the basic-strategy chart at a real table.

    python -m benchmarks.house_edge [--rounds N] [--processes N]

Every round goes through `Game.apply`, and its result is read from the chips that it moves.
"""

import argparse
import csv
import math
import sys
import time
from collections import Counter
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from engine.games.blackjack.casino.game import Casino
from engine.games.blackjack.casino.round import CasinoRound
from engine.games.blackjack.points import best_total, pips
from engine.games.game import HOST, Action, Context, Options

EXACT_EDGE = 0.003332
CHART = Path(__file__).parents[2] / "shared" / "data" / "basic_strategy_6d_s17_das_ls.csv"

_BET = 100
_BATCH = 50_000  # each has its own seeds, so the result does not depend on the processes
_BALANCES = {HOST: 1_000_000}
_MOVES = {"h": "hit", "s": "stand", "d": "double", "p": "split", "u": "surrender"}


@cache
def _chart() -> dict[tuple[str, int, int], list[str]]:
    """The moves to try in order, by the kind of hand, its total or pair, and the upcard."""
    with CHART.open(newline="") as file:
        (_, _, *upcards), *rows = csv.reader(file)
    return {
        (kind, _number(hand), _number(upcard)): [_MOVES[letter] for letter in cell.lower()]
        for kind, hand, *cells in rows
        for upcard, cell in zip(upcards, cells, strict=True)
    }


def _number(heading: str) -> int:
    return 1 if heading == "A" else int(heading)


def chart_move(played: CasinoRound) -> str:
    if played.stage == "insurance":
        return "decline"
    legal = {move.name for move in played.moves()}
    cards, upcard = played.hand.cards, pips(played.dealer[0])
    total, soft = best_total(cards)
    if "split" in legal:
        advice = _chart()["pair", pips(cards[0]), upcard]
    else:
        # The chart has no row for hard 4, which is 2,2 that cannot be split. Play it as 5.
        advice = _chart()["soft" if soft else "hard", max(total, 5), upcard]
    return next(move for move in advice if move in legal)


def play_batch(batch: tuple[int, int]) -> Counter[int]:
    """How often each net result came up in `rounds` rounds, seeded by the batch's number."""
    number, rounds = batch
    nets: Counter[int] = Counter()
    game = None
    for index in range(rounds):
        context = Context(entropy=f"house-edge:{number}:{index}", balances=_BALANCES)
        if game is None:
            step = Casino.start(Options(bet=str(_BET)), f"house-edge:{number}", context)
        else:
            step = game.apply(Action(HOST, "again"), context)
        net = sum(transfer.wallet for transfer in step.transfers)
        while not step.finished:
            assert isinstance(step.game, Casino)
            step = step.game.apply(Action(HOST, chart_move(step.game.current)), context)
            net += sum(transfer.wallet for transfer in step.transfers)
        nets[net] += 1
        game = step.game
    return nets


def edge_and_error(nets: Counter[int]) -> tuple[float, float]:
    """The house's mean gain as a share of the opening bet, and its standard error."""
    rounds = nets.total()
    mean = sum(net * times for net, times in nets.items()) / rounds
    variance = sum((net - mean) ** 2 * times for net, times in nets.items()) / (rounds - 1)
    return -mean / _BET, math.sqrt(variance / rounds) / _BET


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Casino blackjack's house edge.")
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    arguments = parser.parse_args()
    rounds, processes = arguments.rounds, arguments.processes
    if rounds < 2 or (processes is not None and processes < 1):
        parser.error("it takes at least two rounds and one process")
    if not CHART.exists():
        parser.error(f"the strategy chart {CHART} is absent")

    batches = list(enumerate(min(_BATCH, rounds - done) for done in range(0, rounds, _BATCH)))
    nets: Counter[int] = Counter()
    seconds = 0.0
    with Pool(processes) as pool:
        for counted, took in pool.imap(_timed_batch, batches):
            nets += counted
            seconds += took
            print(_summary(nets), file=sys.stderr, flush=True)
    edge, error = edge_and_error(nets)
    distance = f", {abs(edge - EXACT_EDGE) / error:.2f} standard errors away" if error else ""
    print(f"Measured: {_summary(nets)}")
    print(f"Exact: {EXACT_EDGE:.4%}{distance}")
    print(f"CPU: {seconds:,.0f} s, {seconds / rounds * 1e6:.0f} µs a round")


def _timed_batch(batch: tuple[int, int]) -> tuple[Counter[int], float]:
    started = time.process_time()
    return play_batch(batch), time.process_time() - started


def _summary(nets: Counter[int]) -> str:
    edge, error = edge_and_error(nets)
    return f"{edge:.4%} ± {error:.4%} over {nets.total():,} rounds"


if __name__ == "__main__":
    main()
