"""Go through the hands in hand history files. A bad hand is reported, and spoils no other."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from engine.games.poker.histories.formats import hands_in
from engine.games.poker.histories.hand_history import HandHistory
from engine.terminal.cli import BAD_INPUT
from engine.terminal.progress import Progress
from engine.text.errors import CommandError
from engine.text.files import FileError, stream_blocks
from engine.text.quoting import shortened

_LARGEST_FILE = 100_000_000

Writer = Callable[[HandHistory, str], str]  # from a hand and its place in the files, to the output


def add_file_arguments(parser: argparse.ArgumentParser, in_json: str) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="poker hands, as PokerStars' text or PHH; - is standard input",
    )
    json_help = f"print each hand's {in_json}, one object a line"
    parser.add_argument("--json", action="store_true", help=json_help)


def print_each_hand(paths: Iterable[str], write: Writer, gap: str = "") -> int:
    """Returns the exit status."""
    status, before = 0, ""
    results = (result for path in paths for result in _written(path, write))
    with closing(Progress()) as progress:
        for done, result in enumerate(results, 1):
            if isinstance(result, CommandError) or sys.stdout.isatty():
                progress.close()
            if isinstance(result, CommandError):
                # So that results and messages stay in order when both go to one place.
                sys.stdout.flush()
                print(f"croupier: {result}", file=sys.stderr)
                status = BAD_INPUT
            else:
                print(before + result)
                before = gap
            progress.show(f"Hands done: {done:,}")
    return status


def _written(path: str, write: Writer) -> Iterator[str | CommandError]:
    blocks = stream_blocks(path, limit=_LARGEST_FILE)
    name = "standard input" if path == "-" else path
    try:
        for hand, read in hands_in(blocks, many=path.lower().endswith(".phhs")):
            place = f"{name} {shortened(hand.header)}, line {hand.line}" if hand.header else name
            try:
                yield write(read(hand), place)
            except CommandError as fault:
                yield CommandError(f"{place}: {fault}")
    except FileError as fault:
        yield fault
    except CommandError as fault:
        yield CommandError(f"{name}: {fault}")
