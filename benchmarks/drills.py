"""Check drills and puzzles against the coach's own Hint, and time the slowest.

    python -m benchmarks.drills

A drill's time is the CPU time to find it and draw it, as it is asked and as it is answered.
The Hint is asked afresh, in words, and must open with the drill's answer.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from time import process_time

from benchmarks.figures import Figure, report
from cogs.study.spot_sheet import answered, asked
from engine.cards.card import card_text
from engine.coach.drills import library
from engine.text.languages import ENGLISH
from engine.text.messages import Verbatim
from tests.support.study import agrees_with_hint

_MOST_MILLISECONDS = 50


def _milliseconds(spot_id: str) -> float:
    start, title = process_time(), Verbatim(spot_id)
    spot = library.find(spot_id)
    assert spot
    asked(spot, title, card_text, str).draw(ENGLISH)
    answered(spot, spot.answer, title, card_text, ()).draw(ENGLISH)
    return 1000 * (process_time() - start)


def figures(most: int) -> Iterator[Figure]:
    start = process_time()
    by_kind = [library.spot_ids(kind) for kind in (*library.KINDS, library.PUZZLES)]
    yield Figure("Reading every file, ms", 1000 * (process_time() - start), _MOST_MILLISECONDS)
    ids = list(islice(filter(None, chain(*zip_longest(*by_kind))), most))
    times = {spot_id: _milliseconds(spot_id) for spot_id in ids}
    slowest = max(times, key=times.__getitem__)
    yield Figure("The slowest drill, ms", times[slowest], _MOST_MILLISECONDS, slowest)
    kinds = ", ".join(f"{n} {kind}" for kind, n in Counter(map(library.kind_of, ids)).items())
    yield Figure("Spots checked", len(ids), detail=kinds)
    wrong = [spot_id for spot_id in ids if not agrees_with_hint(library.find(spot_id))]
    yield Figure("Answers that differ from Hint's", len(wrong), 0, " ".join(wrong))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drills", description=__doc__)
    parser.add_argument("--spots", type=int, default=1000, help="how many to check, at most")
    return 0 if report(figures(parser.parse_args().spots)) else 1


if __name__ == "__main__":
    sys.exit(main())
