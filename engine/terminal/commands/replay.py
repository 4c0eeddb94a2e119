"""`croupier replay`: play hand histories through the engine, and tell each hand."""

import argparse
import sys
from collections.abc import Iterable, Iterator

from engine.games.poker.phh.outcome import Outcome, outcome_of
from engine.games.poker.phh.player import play_history
from engine.games.poker.phh.reader import read_hand_text
from engine.games.poker.phh.splitter import HandText, split_hands
from engine.games.poker.phh.telling import tell
from engine.games.poker.phh.units import Unit
from engine.terminal.cli import BAD_INPUT
from engine.text.errors import CommandError
from engine.text.files import FileError, stream_blocks
from engine.text.quoting import shortened

_LARGEST_FILE = 100_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a no-limit Hold'em hand (.phh), or many (.phhs); - is standard input",
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="print each hand's finishing stacks and net, one object a line",
    )


def run(arguments: argparse.Namespace) -> int:
    status, gap = 0, ""
    for path in arguments.files:
        for result in _replay_file(path, as_json=arguments.json):
            if isinstance(result, CommandError):
                # So that results and messages stay in order when both go to one place.
                sys.stdout.flush()
                print(f"croupier: {result}", file=sys.stderr)
                status = BAD_INPUT
            else:
                print(gap + result)
                gap = "" if arguments.json else "\n"
    return status


def _replay_file(path: str, *, as_json: bool) -> Iterator[str | CommandError]:
    blocks = stream_blocks(path, limit=_LARGEST_FILE)
    name = "standard input" if path == "-" else path
    try:
        for hand in split_hands(blocks, many=path.lower().endswith(".phhs")):
            place = f"{name} {shortened(hand.header)}, line {hand.line}" if hand.header else name
            try:
                yield _replay(hand, place, as_json=as_json)
            except CommandError as fault:
                yield CommandError(f"{place}: {fault}")
    except FileError as fault:
        yield fault
    except CommandError as fault:
        yield CommandError(f"{name}: {fault}")


def _replay(text: HandText, place: str, *, as_json: bool) -> str:
    history = read_hand_text(text)
    hand = play_history(history)
    outcome = outcome_of(history, hand)
    if as_json:
        return _json(outcome, history.unit)
    return "\n".join([place, *tell(history, hand, outcome)])


def _json(outcome: Outcome, unit: Unit) -> str:
    # Not by the json module, which would have each amount go through a float.
    def array(amounts: Iterable[int | None]) -> str:
        return ", ".join("null" if a is None else format(unit.amount(a), "f") for a in amounts)

    return f'{{"finishing_stacks": [{array(outcome.stacks)}], "net": [{array(outcome.nets)}]}}'
