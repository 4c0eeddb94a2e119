"""Split PokerStars' text into its hands as it is read, so that a bad hand spoils no other."""

import re
from collections.abc import Iterable, Iterator

from engine.games.poker.histories.hand_history import LARGEST_HAND
from engine.games.poker.histories.hand_text import HandText
from engine.games.poker.histories.sites import OTHER_SITE, POKERSTARS

# Where files were joined end to end, a header may follow the last line of a hand. Chat is matched
# so that a header in it is passed over.
_MARK = re.compile(
    rf'(?P<header>{POKERSTARS.pattern})|(?P<chat> said, ".*)'
    r"|^[ \t]*+(?:(?P<summary>\*\*\* SUMMARY)|Table '|\*\*\* HOLE CARDS)"
    rf"|{OTHER_SITE.pattern}",
    re.IGNORECASE | re.MULTILINE,
)


def split_pokerstars(blocks: Iterable[str]) -> Iterator[HandText]:
    """The hands in a file, given as blocks of whole lines. A mail's text around them is skipped."""
    hand: HandText | None = None
    is_over, line = True, 1
    for block in blocks:
        start = 0
        # The rest of a hand that is already too large is passed over quickly.
        is_skipped = hand and len(hand.text) > LARGEST_HAND and not POKERSTARS.search(block)
        for mark in () if is_skipped else _MARK.finditer(block):
            if mark["summary"]:
                is_over = True
            # What begins with no header of ours is refused, and so is not lost in silence.
            elif mark["header"] or (is_over and not mark["chat"]):
                if hand:
                    yield hand.extended(block[start : mark.start()])
                line += block.count("\n", start, mark.start())
                name = f"#{mark['number']}" if mark["header"] else "a hand"
                hand, start, is_over = HandText(name, line, ""), mark.start(), False
        hand = hand and hand.extended(block[start:])
        line += block.count("\n", start)
    if hand:
        yield hand
