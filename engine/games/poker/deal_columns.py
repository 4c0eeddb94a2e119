"""Find the two hands in a spreadsheet's export, by its row of column headings.

Each row is given to `csv` by itself, so that an unclosed quote spoils no later row.
"""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from engine.cards.card import Card
from engine.cards.reader import check_length, is_blank
from engine.games.poker.deal_reader import HEADING_WORDS, read_deal, read_hands, resembles_deal
from engine.games.poker.ranking import HAND_SIZE
from engine.text.errors import Malformed

LONGEST_ROW = 20_000  # other columns may hold far more than a line of cards

_DELIMITERS = "\t;,|"
_ASIDE = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[A-Z][a-z]+|[^\W\d_]+")  # "BlackHand" is two words
_CARD_CODE = re.compile(r"\b(?:10|[2-9TJQKA])(?:[SHDC]\b|[♠♥♦♣])", re.IGNORECASE)
_CARD_WORDS = {"hand", "hands", "card", "cards"}

_Deal = tuple[tuple[Card, ...], tuple[Card, ...]]
_Ranked = dict[tuple[bool, bool], list[int]]  # column numbers, by how well their heading fits


class Columns(NamedTuple):
    delimiter: str
    width: int
    black: list[int]  # one column, or one for each card
    white: list[int]
    rivals: list[int]  # other columns headed as a hand, as in "Black;White;Black cards"

    @property
    def white_first(self) -> bool:
        return self.white < self.black

    @property
    def has_others(self) -> bool:
        return self.width > len(self.black) + len(self.white)

    def is_ambiguous(self, row: str) -> bool:
        """Whether there is no telling which of this row's cells are the hands."""
        cells = _cells(row, self.delimiter) if self.rivals and len(row) <= LONGEST_ROW else []
        return any(not is_blank(cell) for at, cell in enumerate(cells) if at in self.rivals)

    def read(self, row: str) -> _Deal | None:
        """Black's and White's hands. None if the row has something only in other columns."""
        check_length(row, LONGEST_ROW)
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
        black, white = _ranked(headings, "black", "white"), _ranked(headings, "white", "black")
        # "Black,2H 3D 5S 9C,White,2C 3H 4S 8C AH" is a mistyped deal, not a row of headings.
        if black and white and len(_CARD_CODE.findall(line)) < HAND_SIZE:
            return _chosen(delimiter, len(headings), black, white)
    return None


def count_cells(row: str) -> int:
    return max(len(_cells(row[:LONGEST_ROW], delimiter)) for delimiter in _DELIMITERS)


def take_row(first: str, following: Iterator[str], delimiter: str) -> list[str]:
    """The row that begins at `first`, which a quoted cell may carry on over more lines.

    If that quote is never properly closed, each line that it took is returned as a row.
    """
    taken = []

    def lines() -> Iterator[str]:
        size = 0
        for line in chain([first], following):
            taken.append(line)
            yield line
            if (size := size + len(line) + 1) > LONGEST_ROW:
                break

    try:
        next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return taken
    return ["\n".join(taken)]


def _cells(row: str, delimiter: str) -> list[str]:
    # Under the wrong delimiter, a quoted cell's line break would be an error.
    return next(csv.reader([row.replace("\n", " ")], delimiter=delimiter, skipinitialspace=True))


def _ranked(headings: list[set[str]], side: str, other: str) -> _Ranked:
    """A side's columns. "Black hand" fits best, then "Black", and then "Black player"."""
    ranked: _Ranked = {}
    for at, words in enumerate(headings):
        if side in words and other not in words and words <= HEADING_WORDS:
            rank = not words.isdisjoint(_CARD_WORDS), "player" not in words
            ranked.setdefault(rank, []).append(at)
    return ranked


def _chosen(delimiter: str, width: int, black: _Ranked, white: _Ranked) -> Columns:
    """The best pair of like headings, such as "Black" and "White", or else each side's best."""
    rank = min(max(black), max(white))
    if rank not in black or rank not in white:
        return Columns(delimiter, width, black[max(black)], white[max(white)], [])
    rivals = [at for side in (black, white) for each in side if each > rank for at in side[each]]
    return Columns(delimiter, width, black[rank], white[rank], rivals)
