"""Play seeded tournaments of 2 to 64 through the pure rules, checking every step.

python -m benchmarks.tournaments.rules [COUNT]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.tournament import play_at_random


def _play(seed: int) -> Counter[str]:
    event = play_at_random(seed, 2 + seed % 63)
    game = event.game
    return Counter(
        {
            "steps": event.steps,
            "hands": game.hands,
            "entries": game.entries,
            f"ended {game.ending}": 1,
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=1_000)
    seeds = range(parser.parse_args().count)
    with ProcessPoolExecutor() as pool:
        totals = sum(pool.map(_play, seeds, chunksize=7), Counter[str]())
    print(f"{len(seeds):,} passed:", ", ".join(f"{n:,} {what}" for what, n in totals.items()))


if __name__ == "__main__":
    main()
