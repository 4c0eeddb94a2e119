"""`croupier compare`: judge one deal from the command line, or a file of them."""

import argparse
import sys

from engine.games.poker.compare import compare
from engine.games.poker.deal_reader import read_deal, read_hands
from engine.games.poker.ranking import RANKINGS
from engine.terminal.deal_files import judge_file
from engine.text.errors import CommandError
from engine.text.languages import english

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
    parser.add_argument(
        "--file", help="judge each line or spreadsheet row of FILE; - is standard input"
    )


def run(arguments: argparse.Namespace) -> int:
    hands, ranking, path = arguments.hands, arguments.ranking, arguments.file
    if bool(hands) == (path is not None):
        raise CommandError(f"Give either two hands, such as {_EXAMPLE}, or --file.")
    if path is not None:
        return judge_file(path, ranking)
    # Cards typed without quotes arrive as a word each.
    apart = len(hands) == 2 and hands[0].strip().lower() != "input:"
    deal = read_hands(*hands) if apart else read_deal(" ".join(hands))
    result = compare(*deal, ranking)
    print(result.line, flush=True)
    if result.note:
        print(f"Note: {english(result.note)}", file=sys.stderr)
    return 0
