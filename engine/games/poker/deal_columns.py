"""Find the two hands in a spreadsheet's export, by its row of column headings."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.cards.card import Card
from engine.cards.reader import is_blank
from engine.games.poker.deal_reader import HEADING_WORDS, read_deal, read_hands, resembles_deal
from engine.games.poker.ranking import HAND_SIZE
from engine.text.errors import Malformed
from engine.text.messages import plural

LONGEST_ROW = 20_000  # other columns may hold far more than a line of cards

_DELIMITERS = "\t;,|"
_ASIDE = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[A-Z][a-z]+|[^\W\d_]+")  # "BlackHand" is two
_CARD_CODE = re.compile(r"\b(?:10|[2-9TJQKA])(?:[SHDC]\b|[♠♥♦♣])", re.IGNORECASE)
_CARD_WORDS = {"hand", "hands", "card", "cards"}

_Deal = tuple[tuple[Card, ...], tuple[Card, ...]]


class Columns(NamedTuple):
    delimiter: str
    width: int
    black: list[int]  # one column, or one for each card
    white: list[int]

    @property
    def white_first(self) -> bool:
        return self.white < self.black

    @property
    def has_others(self) -> bool:
        return self.width > len(self.black) + len(self.white)

    def read(self, row: str) -> _Deal | None:
        """Black's and White's hands. None if the row has something only in other columns."""
        if len(row) > LONGEST_ROW:
            raise Malformed(
                plural(
                    "That line is too long: the limit is {count} character.",
                    "That line is too long: the limit is {count} characters.",
                    LONGEST_ROW,
                )
            )
        cells = _cells(row, self.delimiter)
        if len(cells) <= max(self.black + self.white):
            return read_deal(row, white_first=self.white_first)
        black, white = (" ".join(cells[at] for at in side) for side in (self.black, self.white))
        if is_blank(black) and is_blank(white) and not resembles_deal(row):
            return None
        try:
            return read_hands(black, white)
        except Malformed:
            # Typed by hand, a row may have a delimiter between all its cards, or between none.
            overflows = len(cells) > self.width
            if overflows and len(cells) >= 2 * HAND_SIZE:
                return read_deal(row, white_first=self.white_first)
            if overflows or is_blank(black) or is_blank(white):
                with suppress(Malformed):
                    text = row if overflows else black + white
                    return read_deal(text, white_first=self.white_first)
            raise


def find_columns(line: str) -> Columns | None:
    """The columns that `line` heads, if it names a different one for each side."""
    folded = line.lower()
    if len(line) > LONGEST_ROW or "black" not in folded or "white" not in folded:
        return None
    for delimiter in _DELIMITERS:
        cells = _cells(line, delimiter)
        headings = [
            {word.lower() for word in _WORD.findall(_ASIDE.sub(" ", cell))} for cell in cells
        ]
        black, white = _named(headings, "black", "white"), _named(headings, "white", "black")
        # In "Black,2H 3D 5S 9C,White,2C 3H 4S 8C AH" they are the labels of a mistyped deal.
        if black and white and len(_CARD_CODE.findall(line)) < HAND_SIZE:
            return Columns(delimiter, len(headings), black, white)
    return None


def take_row(first: str, following: Iterator[str], delimiter: str) -> list[str]:
    """The row that begins at `first`, which a quoted cell may carry on over more lines.

    If that quote is never properly closed, each line that it took is returned as a row.
    """
    taken = [first]

    def lines() -> Iterator[str]:
        size = len(first)
        yield first
        while size <= LONGEST_ROW and (line := next(following, None)) is not None:
            taken.append(line)
            size += len(line) + 1
            yield line

    try:
        next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return taken
    return ["\n".join(taken)]


def _cells(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))


def _named(headings: list[set[str]], side: str, other: str) -> list[int]:
    """The columns of a side's cards: "Black hand" before "Black", and that before its player."""
    ranks = {
        at: (not words.isdisjoint(_CARD_WORDS), "player" not in words)
        for at, words in enumerate(headings)
        if side in words and other not in words and words <= HEADING_WORDS
    }
    best = max(ranks.values(), default=None)
    return [at for at, rank in ranks.items() if rank == best]
