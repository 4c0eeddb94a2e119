"""Write engine/coach/drills/spots/. Run it again whenever the coach's answers change."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import msgspec

from engine.coach import drills
from engine.coach.drills.spot import Spot
from scripts.drills.blackjack import blackjack_spots
from scripts.drills.preflop import bubble_spots, opening_spots, push_spots
from scripts.drills.rivers import river_spots

_FOLDER = Path(drills.__file__).with_name("spots")


def _pushes(found: Iterator[Spot], first_in: int, called: int) -> list[Spot]:
    """As many of each answer as of the other, so that no button is the safe guess."""
    left: Counter[tuple[bool, str]] = Counter()
    left[True, "fold"] = left[True, "raise"] = first_in
    left[False, "fold"] = left[False, "call"] = called
    kept = []
    while left.total():
        spot = next(found)
        if left[sort := ("raise" in spot.costs, spot.answer)]:
            left[sort] -= 1
            kept.append(spot)
    return kept


def _rivers(rng: Random, each: int) -> list[Spot]:
    wanted = {"check": 2, "bet": 2, "bluff": 1, "fold": 3, "call": 3, "raise": 1}
    return list(river_spots(rng, {answer: each * share for answer, share in wanted.items()}))


_FINDERS: dict[str, Callable[[Random], list[Spot]]] = {
    "blackjack": lambda rng: list(blackjack_spots(rng)),
    "opening": lambda rng: list(opening_spots(rng)),
    "push": lambda rng: _pushes(push_spots(rng), 100, 50),
    "bubble": lambda rng: _pushes(bubble_spots(rng), 60, 90),
    "river": lambda rng: _rivers(rng, 20),
    "puzzle": lambda rng: _rivers(rng, 22) + _pushes(bubble_spots(rng), 18, 33),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.drills", description=__doc__)
    parser.add_argument("--only", choices=_FINDERS, help="write this file alone")
    only = parser.parse_args().only
    for name in [only] if only else _FINDERS:
        rng = Random(name)
        spots = _FINDERS[name](rng)
        rng.shuffle(spots)
        (_FOLDER / f"{name}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(spots))
        print(name, dict(Counter(spot.answer for spot in spots)), flush=True)


if __name__ == "__main__":
    main()
