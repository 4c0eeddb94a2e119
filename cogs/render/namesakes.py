"""Find the members of a table who could be taken for someone else, and give each a mark."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.store.members import Member

SHORT_NAME = 10  # the length to which a crowded screen cuts names

_ROBOT = "🤖"  # comes before a computer's name
_BLANK_CATEGORIES = {"Cc", "Cf", "Zl", "Zp", "Zs"}
# Letters and marks by category, but drawn as nothing: fillers and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: max(1, longest - 1)]}…"


@lru_cache(maxsize=4096)
def look(name: str) -> str:
    """The same for names that differ only in case, width, spacing or what cannot be seen."""
    seen = "".join(c for c in name if unicodedata.category(c) not in _BLANK_CATEGORIES)
    return unicodedata.normalize("NFKC", _BLANK.sub("", seen)).casefold()


def marks(members: Mapping[int, Member], taken: Iterable[str], longest: int) -> dict[int, str]:
    """By player, for those who share a name with another, or have one of the `taken` names.

    A mark comes from the user's id, since their number changes when they leave and come back.
    """
    looks = {player: _looks(member.name, longest) for player, member in members.items()}
    uses = Counter(map(look, taken))
    for player, member in members.items():
        # Marked names count too, or someone could call themself "Ann#123" to pass as Ann.
        mark = _mark(member)
        marked = {look(shortened(member.name, n - len(mark)) + mark) for n in _lengths(longest)}
        uses.update(looks[player] | marked)
    found: dict[int, str] = {}
    for player, member in sorted(members.items()):
        if _ROBOT in member.name or any(uses[each] > 1 for each in looks[player]):
            mark = _mark(member)
            found[player] = f"{mark}-{player + 1}" if mark in found.values() else mark
    return found


def _mark(member: Member) -> str:
    return f"#{member.user_id % 1000:03}"


def _lengths(longest: int) -> set[int]:
    # Whoever is marked on a crowded screen is marked on every other, so the two can be matched.
    return {longest, SHORT_NAME}


def _looks(name: str, longest: int) -> set[str]:
    return {look(name), *(look(shortened(name, length)) for length in _lengths(longest))}
