"""`croupier compare`: judge one deal from the command line, or a file of them."""

import argparse
import sys
from collections.abc import Iterable

from engine.cards.reader import LONGEST_LINE, is_blank
from engine.games.poker.compare import compare
from engine.games.poker.deal_reader import first_heading, read_deal, read_hands, resembles_deal
from engine.games.poker.ranking import RANKINGS
from engine.terminal.cli import BAD_INPUT
from engine.text.errors import CommandError, Malformed
from engine.text.files import stream_lines
from engine.text.languages import english

_MOST_TITLES = 3  # a spreadsheet's export has a name, a date and column headings
_EXAMPLE = '"2H 3D 5S 9C KD" "2C 3H 4S 8C AH"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands",
        nargs="*",
        metavar="HAND",
        help=f"Black's and White's cards, as {_EXAMPLE} or as \"Black: ... White: ...\"",
    )
    parser.add_argument(
        "--ranking", type=str.lower, choices=RANKINGS, default="standard", help="default: standard"
    )
    parser.add_argument("--file", help="judge one deal a line of FILE; - is standard input")


def run(arguments: argparse.Namespace) -> int:
    hands, ranking, path = arguments.hands, arguments.ranking, arguments.file
    if bool(hands) == (path is not None):
        raise CommandError(f"Give either two hands, such as {_EXAMPLE}, or --file.")
    if path is not None:
        return _judge_lines(stream_lines(path, longest=LONGEST_LINE), ranking)
    # Cards typed without quotes arrive as a word each.
    deal = read_hands(*hands) if len(hands) == 2 else read_deal(" ".join(hands))
    result = compare(*deal, ranking)
    print(result.line, flush=True)
    if result.note:
        print(f"Note: {english(result.note)}", file=sys.stderr)
    return 0


def _judge_lines(lines: Iterable[str], ranking: str) -> int:
    status, titles = 0, 0
    started = white_first = False
    for number, line in enumerate(lines, start=1):
        if is_blank(line):
            continue
        try:
            result = compare(*read_deal(line, white_first=white_first), ranking)
        except Malformed as fault:
            if not started and titles < _MOST_TITLES and not resembles_deal(line):
                titles += 1
                if side := first_heading(line):
                    white_first = side == "White"
                meaning = f"puts {side}'s hand first" if side else "is skipped as a title"
                print(f"Note: line {number} {meaning}.", file=sys.stderr)
                continue
            print(f"croupier: line {number}: {fault}", file=sys.stderr)
            status = BAD_INPUT
        else:
            # Flushed, so that results and messages stay in order when both go to one place.
            print(result.line, flush=True)
            if result.note:
                print(f"Note: line {number}: {english(result.note)}", file=sys.stderr)
        started = True
    if not started:
        raise CommandError("There are no deals to judge. Write ten cards on each line.")
    return status
