"""Parse a PHH file's TOML with tomllib, which sets no limit on its own time and memory."""

import re
import tomllib
from decimal import Decimal
from typing import Any, NamedTuple

from engine.games.poker.histories.hand_history import LARGEST_HAND
from engine.text.errors import CommandError
from engine.text.quoting import shortened

_MOST_VALUES = 50_000  # tomllib spends a kilobyte on each table
# tomllib's cost grows with the square of a dotted key's length, and of a number's.
_DEEPEST = 32
_LONGEST_WORD = 1_000

# Closing quotes are optional, so that no match fails and is tried again from the next quote.
_STRING_OR_COMMENT = re.compile(
    r"""
    '''(?:[^']++|'(?!''))*+(?:'{3,5})?
    | \"\"\"(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:"{3,5})?
    | '[^'\n]*+'?
    | "(?:[^"\\\n]++|\\.?)*+"?
    | \#.*
    """,
    re.VERBOSE,
)
_LONG_KEY = re.compile(rf"\.(?:[^.,=\n]*+\.){{{_DEEPEST - 1}}}")
_LONG_WORD = re.compile(rf"(?<![\w-])[\w-]{{{_LONGEST_WORD + 1}}}")
_BRACKET = re.compile(r"[][{}]")
_LINE = re.compile(r"(?<=\(at line )\d+(?=, column \d+\)$)")
_LONGEST_REASON = 200


class Unclosed(NamedTuple):
    """What some lines of TOML leave open for the next ones."""

    quotes: str = ""
    arrays: int = 0

    def after(self, lines: str) -> "Unclosed":
        # The NUL at the end is missing from the outline only if a string is still open.
        text = f"{self.quotes}\n{lines}\n\0"
        outline = _outline(text)
        quotes = ""
        if not outline.endswith("\0"):
            for found in _STRING_OR_COMMENT.finditer(text):
                quotes = found[0][:3]
        return Unclosed(quotes, max(0, self.arrays + outline.count("[") - outline.count("]")))


def load_toml(text: str, first_line: int = 1) -> dict[str, Any]:
    """The fields, with fractions as Decimals. `first_line` is the text's place in its file."""
    _check_limits(text)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        if "\0" in text or "\ufffd" in text[:100]:
            raise CommandError("This is not a text file in UTF-8 or UTF-16.") from None
        reason = _LINE.sub(lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise CommandError(
            f"This is not a PHH file, which is TOML: {shortened(reason, _LONGEST_REASON)}."
        ) from None
    except ArithmeticError:
        raise CommandError("A number's exponent is too large.") from None


def _outline(text: str) -> str:
    """The text with one letter in place of each string and comment."""
    return _STRING_OR_COMMENT.sub("s", text)


def _check_limits(text: str) -> None:
    if len(text) > LARGEST_HAND:
        raise CommandError(f"The hand is too large: the limit is {LARGEST_HAND:,} characters.")
    outline = _outline(text)
    if _LONG_KEY.search(outline):
        raise CommandError(f"A key or table name has too many parts: the limit is {_DEEPEST}.")
    if len(outline) > _LONGEST_WORD and _LONG_WORD.search(outline):
        raise CommandError(
            f"A number or name is too large: the limit is {_LONGEST_WORD:,} characters."
        )
    depth = 0
    for bracket in _BRACKET.findall(outline):
        depth += 1 if bracket in "[{" else -1
        if depth > _DEEPEST:
            raise CommandError(f"A value is too nested: the limit is {_DEEPEST} levels.")
    if sum(map(outline.count, ".,=[{")) > _MOST_VALUES:
        raise CommandError(f"The hand has too many keys and values: the limit is {_MOST_VALUES:,}.")
