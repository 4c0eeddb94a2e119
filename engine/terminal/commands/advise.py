"""`croupier advise`: the strategy's mix, in hand histories that stop at a decision."""

import argparse
import json

from engine.games.poker.betting.hand import Hand
from engine.games.poker.phh.player import play_to_decision
from engine.games.poker.phh.reader import HandHistory
from engine.games.poker.phh.units import Unit
from engine.games.poker.phh.writer import cards_text
from engine.games.poker.strategy.mix import Play, mix
from engine.terminal.hand_files import add_files_argument, print_each_hand


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files_argument(parser)
    parser.add_argument(
        "--json",
        action="store_true",
        help="print each hand's actions and shares, one object a line",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.json:
        return print_each_hand(arguments.files, _json)
    return print_each_hand(arguments.files, _table, gap="\n")


def _json(history: HandHistory, place: str) -> str:
    shares = mix(play_to_decision(history)).items()
    actions = [{"action": _action(play, history.unit), "share": n / 100} for play, n in shares]
    return json.dumps({"actions": actions})


def _action(play: Play, unit: Unit) -> str:
    if play.verb == "raise":
        return f"cbr {unit.amount(play.total):f}"
    return "f" if play.verb == "fold" else "cc"


def _table(history: HandHistory, place: str) -> str:
    hand, unit = play_to_decision(history), history.unit
    assert hand.actor is not None
    board = f" on {cards_text(hand.board)}" if hand.board else ""
    heading = (
        f"{history.names[hand.actor]} is to act with {cards_text(hand.players[hand.actor].hole)}"
        f"{board}. The pot is {unit.text(hand.pot)}."
    )
    likeliest = sorted(mix(hand).items(), key=lambda item: -item[1])
    rows = (f"{percent:>5}%  {_name(play, hand, unit)}" for play, percent in likeliest)
    return "\n".join([place, heading, *rows])


def _name(play: Play, hand: Hand, unit: Unit) -> str:
    move = play.as_move(hand)
    verb = "Raise to" if move.verb == "raise" else move.verb.capitalize()
    amount = f" {unit.text(move.amount)}" if move.amount else ""
    return verb + amount + (", all-in" if move.all_in else "")
