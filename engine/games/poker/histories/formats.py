"""Tell a file's format by its content, and give each of its hands with the way to read it."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from engine.games.poker.histories.hand_history import MOST_HANDS, HandHistory
from engine.games.poker.histories.hand_text import HandText
from engine.games.poker.histories.phh_reader import read_history
from engine.games.poker.histories.phh_splitter import split_hands
from engine.games.poker.histories.pokerstars_reader import read_pokerstars
from engine.games.poker.histories.pokerstars_splitter import split_pokerstars
from engine.games.poker.histories.sites import POKERSTARS, refuse_other_site
from engine.text.errors import CommandError

Reader = Callable[[HandText], HandHistory]

_PHH = re.compile(r"""^[ \t]*+["']?(?:variant|actions|starting_stacks)["']?[ \t]*+=""", re.M)
# After any comments: a table, a key, or nothing.
_MAY_BE_TOML = re.compile(r"""\s*+(?:#.*+\s*+)*+(?:\[|[\w"'.-]++[ \t]*+=|\Z)""")
_NOT_A_HAND = re.compile(r"^.{0,40}PokerStars", re.M)


def hands_in(blocks: Iterator[str], *, many: bool) -> Iterator[tuple[HandText, Reader]]:
    """`many` says that a PHH file is a .phhs."""
    first = next(blocks, "")
    blocks = chain([first], blocks)
    is_phh = _PHH.search(first)
    read: Reader
    if not is_phh and POKERSTARS.search(first):
        hands, read = split_pokerstars(blocks), _read_pokerstars
    else:
        if not is_phh:
            _refuse_other_text(first)
        hands, read = split_hands(blocks, many=many), _read_phh
    for count, hand in enumerate(hands, 1):
        if count > MOST_HANDS:
            raise CommandError(f"The file has too many hands: the limit is {MOST_HANDS:,}.")
        yield hand, read


def _refuse_other_text(text: str) -> None:
    refuse_other_site(text)
    if _NOT_A_HAND.search(text):
        raise CommandError(
            'No hand here begins "PokerStars Hand #". Tournament summaries, and hand histories '
            "in other languages than English, cannot be read."
        )
    is_binary = "\0" in text or "\ufffd" in text  # the PHH reader names that cause
    if not (is_binary or _MAY_BE_TOML.match(text)):
        raise CommandError(
            "This is neither PokerStars' text nor PHH. "
            "Another site's hand histories cannot be read."
        )


def _read_pokerstars(hand: HandText) -> HandHistory:
    return read_pokerstars(hand.text, hand.line)


def _read_phh(hand: HandText) -> HandHistory:
    return read_history(hand.text, hand.line, has_header=bool(hand.header))
