"""Read a tournament's prizes, as `--prizes` is given them."""

import re
from itertools import pairwise

from engine.text.errors import CommandError
from engine.text.quoting import quote

_LARGEST = 1e18
_PRIZE = re.compile(r"([-−]?)[$€£]?(\d+(?:\.\d*)?|\.\d+)[%$€£]?")
_EXAMPLE = "Write them from first place down, with no separators in a number: 50,30,20."


def read_prizes(text: str) -> tuple[float, ...]:
    prizes = []
    for word in filter(None, re.split(r"[\s,;/]+", text.strip(" \"'[]()"))):
        if not (found := _PRIZE.fullmatch(word)):
            raise CommandError(f"--prizes has {quote(word)}, which is not a number. {_EXAMPLE}")
        if re.match(r"0\d", found[2]):  # as in 1,000
            raise CommandError(f"--prizes has {quote(word)}, which begins with 0. {_EXAMPLE}")
        if found[1]:
            raise CommandError(f"--prizes has {quote(word)}, and a prize cannot be negative.")
        if (prize := float(found[2])) > _LARGEST:
            raise CommandError(f"--prizes has {quote(word)}; the limit is {_LARGEST:,.0f}.")
        prizes.append(prize)
    for place, (higher, lower) in enumerate(pairwise(prizes), 2):
        if lower > higher:
            raise CommandError(
                f"--prizes are rising: place {place} gets {lower:g}, more than the {higher:g} of "
                f"place {place - 1}. {_EXAMPLE}"
            )
    if not any(prizes):
        raise CommandError(f"--prizes names no prize above 0. {_EXAMPLE}")
    return tuple(filter(None, prizes))
