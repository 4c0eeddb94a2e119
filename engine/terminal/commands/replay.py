"""`croupier replay`: play hand histories through the engine, and tell each hand."""

import argparse
import json
from collections.abc import Iterable

from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.replay_text import tell
from engine.games.poker.histories.settlement import settlement_of
from engine.terminal.hand_files import add_file_arguments, print_each_hand


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser, "finishing stacks and net")


def run(arguments: argparse.Namespace) -> int:
    if arguments.json:
        return print_each_hand(arguments.files, _json)
    return print_each_hand(arguments.files, _story, gap="\n")


def _story(history: HandHistory, place: str) -> str:
    hand = history.finished()
    return "\n".join([place, *tell(history, hand, settlement_of(history, hand))])


def _json(history: HandHistory, place: str) -> str:
    settlement, unit = settlement_of(history, history.finished()), history.unit

    # The json module would round each amount to a float.
    def array(amounts: Iterable[int | None]) -> str:
        return ", ".join("null" if a is None else format(unit.amount(a), "f") for a in amounts)

    fields = f'"finishing_stacks": [{array(settlement.stacks)}], "net": [{array(settlement.nets)}]'
    if history.payout:
        rake = array([history.payout.rake])
        fields += f', "players": {json.dumps(history.names)}, "rake": {rake}'
    return f"{{{fields}}}"
