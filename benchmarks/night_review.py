"""Time Review my night, see what its screening misses, and time a Hint that is asked meanwhile.

The player is an Easy computer, at a table of six.
"""

import argparse
import asyncio
import random
import sys
import time
from itertools import cycle
from statistics import fmean

from benchmarks.figures import Figure, report
from cogs.app.coach_worker import CoachWorker
from engine.cards.card import PACK
from engine.coach.poker.night_review import NightReview
from engine.coach.poker.review import judge
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.computers.play import COMPUTERS, take_turn
from engine.games.poker.table.question import PokerReview

_SEATS, _BIG_BLIND = 6, 10


def night(hands: int, seed: int) -> list[tuple[int, PokerReview]]:
    chance, names, played = random.Random(seed), list(COMPUTERS), []
    for number, seat in zip(range(1, hands + 1), cycle(range(_SEATS))):
        cards = chance.sample(PACK, 2 * _SEATS + 5)
        holes = [tuple(cards[2 * at : 2 * at + 2]) for at in range(_SEATS)]
        blinds, board = usual_blinds(_BIG_BLIND, _SEATS), tuple(cards[2 * _SEATS :])
        hand = Hand.open([100 * _BIG_BLIND] * _SEATS, holes, blinds, _BIG_BLIND)
        while not hand.over:
            if hand.actor is None:
                hand = hand.deal(board[len(hand.board) :][: hand.cards_due])
            else:
                name = names[(hand.actor - seat + seed) % _SEATS]
                hand = take_turn(hand, name, "easy", f"{seed} {number}")
        played.append((number, PokerReview(number, hand.seen_by(seat), seat)))
    return played


async def measure(hands: int, seed: int, checked: bool) -> list[Figure]:
    played, worker, screened, waits = night(hands, seed), CoachWorker(), NightReview(), []
    began = time.process_time()
    reviewing = asyncio.create_task(worker.run_steps(screened.steps(played)))
    while not reviewing.done():
        asked = time.perf_counter()
        await worker.run_step(lambda: None)
        waits.append(time.perf_counter() - asked)
        await asyncio.sleep(0.01)
    seconds = time.process_time() - began
    found = [round(mistake.verdict.cost, 1) for mistake in screened.costliest]
    counts = f"{screened.decisions} decisions, {len(screened.unjudged)} doubted but not judged"
    figures = [
        Figure(f"Night {seed}: CPU seconds", seconds, 20, f"{counts}; costs {found}"),
        Figure("  a Hint's longest wait, s", max(waits), None, f"mean {fmean(waits):.2f}"),
    ]
    if checked:
        rest = [judge(each.hand, each.move, None).cost for each in screened.unjudged]
        missed = sum(cost > min(found, default=0) for cost in rest)
        figures.append(Figure("  unjudged decisions that cost more than one shown", missed))
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--nights", type=int, default=4)
    parser.add_argument("--check", action="store_true", help="judge the rest too, which is slow")
    given = parser.parse_args()
    met = [
        report(asyncio.run(measure(given.hands, seed, given.check))) for seed in range(given.nights)
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
