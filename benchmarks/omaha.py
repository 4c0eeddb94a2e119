"""Omaha: its rules against pokerkit and phevaluator, its speed, and its computers' strength."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks.computers.matches import Player, play_out, win_rate
from engine.cards.card import PACK
from engine.games.poker.betting.hand import Hand
from engine.games.poker.computers.play import COMPUTERS, LEVELS, Level, take_turn
from engine.games.poker.variant import OMAHA
from tests.support.omaha_oracles import check_ranking, play_both


def computers(level: Level) -> list[Player]:
    def play(name: str, hand: Hand, luck: Random) -> Hand:
        return take_turn(hand, name, level, str(luck.random()))

    return [partial(play, name) for name in COMPUTERS]


def always_calls(hand: Hand, luck: Random) -> Hand:
    return hand.call()


def always_pots(hand: Hand, luck: Random) -> Hand:
    return hand.raise_to(allowed[-1]) if (allowed := hand.raises()) else hand.call()


def rules(count: int) -> Iterator[str]:
    seen = Counter[str]()
    for seed in range(count):
        play_both(Random(seed), seen)
    yield f"{count:,} hands agree with pokerkit. Among them: {dict(seen)}"
    for seed in range(10 * count):
        check_ranking(Random(seed))
    yield f"{10 * count:,} showdowns agree with phevaluator"


def strength(count: int) -> Iterator[str]:
    simple: dict[str, list[Player]] = {"always calls": [always_calls], "always pots": [always_pots]}
    for at, level in enumerate(LEVELS):
        below = {str(lower): computers(lower) for lower in list(LEVELS)[:at]}
        for name, rivals in (simple | below).items():
            two, six = (
                win_rate(computers(level), rivals, seats, deals, variant=OMAHA)
                for seats, deals in ((2, count), (6, count // 4))
            )
            yield f"{level} against {name}, big blinds per 100 hands: {two} heads-up, {six} at six"


def speed(count: int) -> Iterator[str]:
    luck = Random(1)
    for players in (2, 3, 8):
        times = []
        for _ in range(20):
            cards = luck.sample(PACK, 4 * players)
            holes = [tuple(cards[at::players]) for at in range(players)]
            times.append(_milliseconds(partial(OMAHA.scoring().chances, holes, (), ())))
        yield f"{players} all-in before the flop: median {statistics.median(times):.0f} ms"
    for level in LEVELS:
        player, times = computers(level)[0], []
        for _ in range(count // 20):
            *turns, _ = play_out(luck.sample(PACK, len(PACK)), [player] * 6, luck, variant=OMAHA)
            times += [_milliseconds(partial(player, hand, luck)) for hand in turns]
        yield f"a move at {level}: median {statistics.median(times):.1f} ms"


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1_000 * (time.process_time() - start)


def main() -> None:
    parts = {part.__name__: part for part in (rules, strength, speed)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.omaha", description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--deals", type=int, default=3_000)
    arguments = parser.parse_args()
    for line in parts[arguments.part](arguments.deals):
        print(line, flush=True)


if __name__ == "__main__":
    main()
