"""Split a PHH file into its hands as it is read, so that a bad hand spoils no other.

A .phhs file is TOML with a table for each hand, headed [1], [2] and so on.
"""

import re
from collections.abc import Iterable, Iterator

from engine.games.poker.histories.hand_history import LARGEST_HAND
from engine.games.poker.histories.hand_text import HandText
from engine.games.poker.histories.phh_toml import Unclosed, load_toml
from engine.text.errors import CommandError

# A dotted name, such as [1._notes], is no header: it belongs to the hand before it. A header that
# lacks its closing bracket still counts, so that the error is reported for the right hand.
_HEADER = re.compile(
    r"""^[ \t]*+(\[++(?:[^][.,'"#\n]++|'[^'\n]*+'|"[^"\n]*+")*+\]*+)[ \t]*+(?:#.*+)?$""", re.M
)
_CONTENT = re.compile(r"^[ \t]*+[^#\s]", re.M)


def split_hands(blocks: Iterable[str], *, many: bool) -> Iterator[HandText]:
    """The hands in a file, given as blocks of whole lines.

    Unless it is known to hold `many`, a file that starts with a field is one hand.
    """
    sections = _sections(blocks)
    opening = next(sections)
    count = 0
    if _CONTENT.search(opening.text) or len(opening.text) > LARGEST_HAND:
        count += 1
        if not many:
            texts, size = [opening.text], len(opening.text)
            while size <= LARGEST_HAND and (section := next(sections, None)):
                texts.append(section.text)
                size += len(section.text)
            yield opening._replace(text="".join(texts))
            return
        yield opening
    for hand in _rejoined(sections):
        count += 1
        yield hand
    if not count:
        raise CommandError("The file holds no hand.")


def _sections(blocks: Iterable[str]) -> Iterator[HandText]:
    """The text, cut before each line that looks like a header."""
    section, line = HandText("", 1, ""), 1
    for block in blocks:
        start = 0
        for header in _HEADER.finditer(block):
            yield section.extended(block[start : header.start()])
            line += block.count("\n", start, header.start())
            section, start = HandText(header[1].strip(), line, ""), header.start()
        section = section.extended(block[start:])
        line += block.count("\n", start)
    yield section


def _rejoined(sections: Iterator[HandText]) -> Iterator[HandText]:
    """A line inside a long string or a nested array may only look like a header."""
    for first in sections:
        parts, size = [first], len(first.text)
        unclosed = Unclosed().after(first.text)
        while any(unclosed) and size <= LARGEST_HAND and (part := next(sections, None)):
            parts.append(part)
            size += len(part.text)
            unclosed = unclosed.after(part.text)
        if len(parts) > 1 and _is_toml(whole := "".join(part.text for part in parts)):
            yield first._replace(text=whole)
        else:
            # It was never closed, so those were headers after all.
            yield from parts


def _is_toml(text: str) -> bool:
    try:
        load_toml(text)
    except CommandError:
        return False
    return True
