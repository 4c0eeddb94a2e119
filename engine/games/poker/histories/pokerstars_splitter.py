"""Split PokerStars' text into its hands as it is read, so that a bad hand spoils no other."""

import io
import re
from collections.abc import Iterable, Iterator

from engine.games.poker.histories.hand_text import HandText
from engine.games.poker.histories.sites import OTHER_SITE, POKERSTARS

_TABLE = re.compile(r"\s*+Table '.*is the button|\s*+\*\*\* HOLE CARDS")
_SUMMARY = re.compile(r"\s*+\*\*\* SUMMARY")


def split_pokerstars(blocks: Iterable[str]) -> Iterator[HandText]:
    """The hands in a file, given as blocks of whole lines. A mail's text around them is skipped."""
    hand: HandText | None = None
    is_over, number = True, 1
    for line in (line for block in blocks for line in io.StringIO(block, newline="\n")):
        start = None
        # Where files were joined end to end, a header may follow the last line of a hand.
        if (header := POKERSTARS.search(line)) and "said," not in line[: header.start()]:
            if hand:
                hand = hand.extended(line[: header.start()].strip("\ufeff"))
            start = HandText(f"#{header[1]}", number, line[header.start() :])
        elif is_over and (_TABLE.match(line) or OTHER_SITE.match(line)):
            start = HandText("a hand", number, line)  # it is refused, and so not lost in silence
        if start:
            if hand:
                yield hand
            hand, is_over = start, False
        elif hand:
            hand, is_over = hand.extended(line), is_over or bool(_SUMMARY.match(line))
        number += line.endswith("\n")
    if hand:
        yield hand
