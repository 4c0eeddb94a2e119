"""`croupier replay`: play hand histories through the engine, and tell each hand."""

import argparse
import json
from collections.abc import Iterator, Sequence

from engine.cards.card import hand_text
from engine.games.poker.betting import story
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import finishing_stacks
from engine.games.poker.phh.player import play_history
from engine.games.poker.phh.reader import read_history
from engine.text.errors import CommandError
from engine.text.files import read_text
from engine.text.languages import english
from engine.text.messages import Argument, Verbatim

_LARGEST_FILE = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE.phh", help="a no-limit Hold'em hand")
    parser.add_argument(
        "--json", action="store_true", help="print each file's finishing stacks, one object a line"
    )


def run(arguments: argparse.Namespace) -> int:
    for number, path in enumerate(arguments.files):
        text = read_text(path, limit=_LARGEST_FILE)
        try:
            history = read_history(text)
            hand = play_history(history)
            stacks = finishing_stacks(hand)
        except CommandError as fault:
            raise CommandError(f"{path}: {fault}") from None
        if arguments.json:
            print(json.dumps({"finishing_stacks": stacks}))
        else:
            print(f"\n{path}" if number else path, *_tell(hand, history.names, stacks), sep="\n")
    return 0


def _tell(hand: Hand, names: Sequence[str], stacks: Sequence[int]) -> Iterator[str]:
    seats, named = list(zip(names, hand.players, stacks, strict=True)), list(map(Verbatim, names))
    sections: list[tuple[Argument, Sequence[Argument]]] = [
        ("Seats", [f"{name}: {seat.start:,}, {hand_text(seat.hole)}" for name, seat, _ in seats]),
        *story.streets(hand, named, hand.moves),
        ("Result", [*story.showdown(hand, named), *story.verdicts(hand, named)]),
        ("Stacks", [f"{name}: {end:,} ({end - seat.start:+,})" for name, seat, end in seats]),
    ]
    for heading, lines in sections:
        yield english(heading)
        yield from (f"  {english(line)}" for line in lines)
