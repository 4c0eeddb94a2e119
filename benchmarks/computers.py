"""Each computer style against four mindless opponents, heads-up on duplicate deals.

Run it with `python -m benchmarks.computers [DEALS]`. Every deal is played twice, with the seats
swapped and 100 big blinds each, so that the luck of the cards mostly cancels. It exits 1 unless
every 95% interval lies above zero.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections.abc import Callable

from engine.cards.card import PACK, Card
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import finishing_stacks
from engine.games.poker.computers import play
from engine.games.poker.holdem.deal import usual_blinds

BIG_BLIND = 10
STACK = 100 * BIG_BLIND

Opponent = Callable[[Hand, random.Random], Hand]


def always_call(hand: Hand, luck: random.Random) -> Hand:
    return hand.call()


def always_all_in(hand: Hand, luck: random.Random) -> Hand:
    return hand.raise_to(allowed[-1]) if (allowed := hand.raises()) else hand.call()


def always_min_raise(hand: Hand, luck: random.Random) -> Hand:
    return hand.raise_to(allowed[0]) if (allowed := hand.raises()) else hand.call()


def at_random(hand: Hand, luck: random.Random) -> Hand:
    """Fold (never for free), call or raise alike, and raise to any legal total alike."""
    moves = [hand.call]
    if hand.actor is not None and hand.to_call(hand.actor):
        moves.append(hand.fold)
    if allowed := hand.raises():
        moves.append(lambda: hand.raise_to(luck.choice(allowed)))
    return luck.choice(moves)()


OPPONENTS: dict[str, Opponent] = {
    "always call": always_call,
    "always all-in": always_all_in,
    "always minimum raise": always_min_raise,
    "random": at_random,
}


def win_rate(
    style: play.PlayStyle, opponent: Opponent, deals: int, timings: list[float]
) -> tuple[float, float]:
    """Big blinds won per 100 hands, and the half-width of the 95% interval."""
    luck = random.Random(1)
    rates = []
    for _ in range(deals):
        cards = tuple(luck.sample(PACK, 9))
        won = sum(_net(cards, seat, style, opponent, luck, timings) for seat in (0, 1))
        rates.append(won / 2 / BIG_BLIND * 100)
    return statistics.fmean(rates), 1.96 * statistics.stdev(rates) / math.sqrt(deals)


def _net(
    cards: tuple[Card, ...],
    seat: int,
    style: play.PlayStyle,
    opponent: Opponent,
    luck: random.Random,
    timings: list[float],
) -> int:
    hand = Hand.open([STACK] * 2, [cards[:2], cards[2:4]], usual_blinds(BIG_BLIND, 2), BIG_BLIND)
    secret = luck.randbytes(16).hex()
    while not hand.over:
        if hand.cards_due:
            hand = hand.deal(cards[4 + len(hand.board) :][: hand.cards_due])
        elif hand.actor == seat:
            began = time.thread_time()
            hand = play.take_turn(hand, seat, style, secret)
            timings.append(time.thread_time() - began)
        else:
            hand = opponent(hand, luck)
    return finishing_stacks(hand)[seat] - STACK


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="?", type=int, default=5_000)
    deals = parser.parse_args().deals
    if deals < 2:
        parser.error("an interval takes at least 2 deals")
    timings: list[float] = []
    beaten = True
    print(f"Big blinds per 100 hands with 95% intervals, over {deals:,} duplicate deals each\n")
    print("| Style |", " | ".join(OPPONENTS), "|\n|---|" + "---:|" * len(OPPONENTS))
    for name, style in play.STYLES.items():
        rates = [win_rate(style, opponent, deals, timings) for opponent in OPPONENTS.values()]
        beaten &= all(mean > margin for mean, margin in rates)
        cells = (f"{mean:+,.0f} ± {margin:,.0f}" for mean, margin in rates)
        print(f"| {name} |", " | ".join(cells), "|", flush=True)
    mean, slow = statistics.fmean(timings), statistics.quantiles(timings, n=100)[-1]
    print(f"\nCPU time a decision: mean {mean * 1e3:.2f} ms, 99th percentile {slow * 1e3:.2f} ms")
    return 0 if beaten else 1


if __name__ == "__main__":
    sys.exit(main())
