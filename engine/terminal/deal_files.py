"""Judge each deal in a file or a spreadsheet. A bad row is reported, and spoils no other."""

import sys
from collections.abc import Iterator

from engine.cards.reader import is_blank
from engine.games.poker.compare import compare
from engine.games.poker.deal_columns import (
    LONGEST_ROW,
    Columns,
    count_cells,
    find_columns,
    take_row,
)
from engine.games.poker.deal_reader import first_heading, read_deal, resembles_deal, without_output
from engine.games.poker.ranking import HAND_SIZE
from engine.terminal.cli import BAD_INPUT
from engine.text.errors import CommandError, Malformed
from engine.text.files import stream_lines
from engine.text.languages import english

_MOST_TITLES = 3  # a spreadsheet's export has a name, a date and column headings


def judge_file(path: str, ranking: str) -> int:
    """Returns the exit status."""
    return _Judge(ranking).judge_all(stream_lines(path, longest=LONGEST_ROW))


class _Judge:
    """Goes through a file's titles, headings and deals."""

    def __init__(self, ranking: str) -> None:
        self._ranking = ranking
        self._columns: Columns | None = None
        self._white_first = self._started = False
        self._titles = self._status = 0
        self._heading_line = self._heading_cells = 0  # of the last title or heading row

    def judge_all(self, lines: Iterator[str]) -> int:
        number = 1
        for line in lines:
            for row in take_row(line, lines, self._columns.delimiter) if self._columns else [line]:
                deal = without_output(row)
                # A spreadsheet's other columns may say anything, so its rows are kept whole.
                if not is_blank(deal) or (self._columns and resembles_deal(row)):
                    self._judge(row if self._columns else deal, number)
                number += 1 + row.count("\n")
        if not self._started:
            raise CommandError("There are no deals to judge. Write ten cards on each line.")
        return self._status

    def _judge(self, row: str, number: int) -> None:
        if self._columns and self._columns.is_ambiguous(row) and not find_columns(row):
            raise CommandError(
                f"line {self._heading_line}: The headings name two columns for one hand. "
                "Head the hands Black and White, and rename the other column."
            )
        try:
            if self._columns:
                deal = self._columns.read(row)
            else:
                deal = read_deal(row, white_first=self._white_first)
        except Malformed as fault:
            if meaning := self._as_heading(row):
                print(f"Note: line {number} {meaning}.", file=sys.stderr)
                self._heading_line, self._heading_cells = number, count_cells(row)
                return
            print(f"croupier: line {number}: {fault}{self._advice(row)}", file=sys.stderr)
            self._status = BAD_INPUT
        else:
            if deal is None:
                print(f"Note: line {number} has no hands, and is skipped.", file=sys.stderr)
                return
            result = compare(*deal, self._ranking)
            # Flushed, so that results and messages stay in order when both go to one place.
            print(result.line, flush=True)
            if result.note:
                print(f"Note: line {number}: {english(result.note)}", file=sys.stderr)
        self._started = True

    def _advice(self, row: str) -> str:
        """For a row that has more columns than the hands, under headings that do not name them."""
        cells = self._heading_cells
        if self._columns or cells <= 2 or cells == 2 * HAND_SIZE or cells != count_cells(row):
            return ""
        return (
            f" To skip the other columns, the hands' headings on line {self._heading_line} "
            "must be Black and White."
        )

    def _as_heading(self, row: str) -> str | None:
        """Take a row that is no deal as headings or a title, and say which. None if neither."""
        # Headings count anywhere, since exports get joined end to end.
        if columns := find_columns(row):
            self._columns = columns
            return f"puts {'White' if columns.white_first else 'Black'}'s hand first"
        in_table = self._started or (self._columns and self._columns.has_others)
        if in_table or self._titles == _MOST_TITLES or resembles_deal(row):
            return None
        self._titles += 1
        if side := first_heading(row):
            self._columns, self._white_first = None, side == "White"
            return f"puts {side}'s hand first"
        return "is skipped as a title"
