"""Write members' names so that they stay text, and can be told apart."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from cogs.render.markdown import plain
from cogs.render.namesakes import look, marks, shortened
from engine.games.blackjack.wording import DEALER
from engine.games.common import COMPUTER
from engine.games.poker.computers.play import COMPUTERS
from engine.games.screen import with_names
from engine.store.members import ERASED, Member
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim, msg

LONGEST_NAME = 32
_UNWANTED = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_FORMER = msg("A former player")
_NAMELESS = msg("Player")
_NOT_MEMBERS: tuple[Text, ...] = (COMPUTER, DEALER, _FORMER, *map(Verbatim, COMPUTERS))


def tidy_name(name: str) -> str:
    """One line, with none of the controls that could reorder the text around it."""
    return _UNWANTED.sub(" ", name).strip()[:LONGEST_NAME]


@lru_cache(maxsize=256)
def member_name(member: Member, longest: int = LONGEST_NAME) -> Text:
    if member == ERASED:
        return _FORMER
    return Verbatim(_written(member.name, longest)) if look(member.name) else _NAMELESS


def fill_names(
    rendered: str,
    members: Mapping[int, Member],
    language: Language,
    longest: int = LONGEST_NAME,
    *,
    escaped: bool = True,
) -> str:
    """A game's text with its players' names put in, and a mark on any that could be mistaken.

    A name and its mark take at most `longest` characters. A button's label is not `escaped`.
    """
    if "{" not in rendered:
        return rendered
    names = _names(tuple(members.items()), language, longest, escaped=escaped)

    def name(player: int) -> str:
        return names.get(player) or language.render(msg("Player {number}", number=player + 1))

    return with_names(rendered, name)


@lru_cache(maxsize=256)
def _names(
    members: tuple[tuple[int, Member], ...], language: Language, longest: int, *, escaped: bool
) -> Mapping[int, str]:
    say = language.render
    present = {
        player: member if look(member.name) else Member(member.user_id, say(_NAMELESS))
        for player, member in members
        if member != ERASED
    }
    marked = marks(present, map(say, _NOT_MEMBERS), longest)
    names = {player: say(_FORMER) for player, member in members if member == ERASED}
    for player, member in present.items():
        mark = marked.get(player, "")
        names[player] = _written(member.name, longest - len(mark), escaped=escaped) + mark
    return names


def _written(name: str, longest: int, *, escaped: bool = True) -> str:
    text = plain(shortened(name, longest)) if escaped else shortened(name, longest)
    # Unless it is isolated, a right-to-left name pulls the numbers after it to its other side.
    if any(unicodedata.bidirectional(letter) in {"R", "AL"} for letter in name):
        return f"\u2068{text}\u2069"
    return text
