"""`croupier advise`: Hard's mix or the coach's answer, at one decision of each hand."""

import argparse
import json
from functools import partial
from typing import NamedTuple

from engine.coach.poker.costs import Costs
from engine.coach.poker.odds import figures_for, have_acted
from engine.coach.poker.reasons import first_sentence, likeliest
from engine.games.poker.analysis.analyse import CALL, FOLD, Figures, analyse, method_for
from engine.games.poker.betting.hand import Hand
from engine.games.poker.computers.levels import hard_mix
from engine.games.poker.field import Field
from engine.games.poker.histories.cards import cards_text
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.units import Unit
from engine.games.poker.strategy.mix import Mix, Play
from engine.terminal.hand_files import add_file_arguments, print_each_hand
from engine.terminal.prizes import read_prizes
from engine.text.errors import CommandError
from engine.text.languages import english
from engine.text.messages import Verbatim


class _Options(NamedTuple):
    explain: bool
    solver: bool
    prizes: tuple[float, ...]


class _Explained(NamedTuple):
    mix: Mix
    costs: dict[Play, float]
    figures: Figures
    sentence: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser, "actions and shares")
    parser.add_argument(
        "--explain",
        action="store_true",
        help="give the coach's answer, with the equity, the price and each action's cost",
    )
    parser.add_argument(
        "--prizes",
        metavar="50,30,20",
        help="make it a tournament with these prizes, whose last players are those in the hand",
    )
    parser.add_argument(
        "--quick", action="store_true", help="leave out the river solver, for large batches"
    )


def run(arguments: argparse.Namespace) -> int:
    prizes = () if arguments.prizes is None else read_prizes(arguments.prizes)
    options = _Options(arguments.explain, not arguments.quick, prizes)
    if arguments.json:
        return print_each_hand(arguments.files, partial(_json, options))
    return print_each_hand(arguments.files, partial(_table, options), gap="\n")


def _field(history: HandHistory, options: _Options) -> Field | None:
    if not options.prizes:
        return None
    for seat in range(len(history.names)):
        if history.stacks[seat] is None:
            raise CommandError(f"--prizes needs every stack, and that of p{seat + 1} is unknown.")
    return Field(options.prizes[: len(history.names)])


def _explained(hand: Hand, field: Field | None, options: _Options, unit: Unit) -> _Explained:
    assert hand.actor is not None
    seat = hand.actor
    hand = hand.seen_by(seat)
    analysis = analyse(hand, field, method_for(hand, field, solver=options.solver))
    costs, figures = Costs(hand, field, analysis), figures_for(hand, seat, field, analysis)
    passive = (FOLD, CALL) if hand.to_call(seat) else (CALL,)
    raises = sorted({costs.best, *analysis.mix} - {FOLD, CALL})
    mix = {play: analysis.mix.get(play, 0) for play in (*passive, *raises)}
    move = Verbatim(_name(likeliest(analysis.mix), hand, unit))
    sentence = english(first_sentence(hand, analysis, figures, move))
    return _Explained(mix, {play: costs.of(play).value for play in mix}, figures, sentence)


def _json(options: _Options, history: HandHistory, place: str) -> str:
    hand, field = history.at_decision(), _field(history, options)
    found = _explained(hand, field, options, history.unit) if options.explain else None
    mix = found.mix if found else hard_mix(hand, field, solver=options.solver)
    actions = [
        {"action": _action(play, history.unit), "share": percent / 100}
        | ({"cost": _rounded(found.costs[play])} if found else {})
        for play, percent in mix.items()
    ]
    figures = found.figures._asdict() if found else {}
    return json.dumps({"actions": actions} | {name: round(f, 4) for name, f in figures.items()})


def _rounded(cost: float) -> float:
    """To significant figures, since prizes may be shares of 1 or millions."""
    return float(f"{cost:.5g}")


def _action(play: Play, unit: Unit) -> str:
    if play.verb == "raise":
        return f"cbr {unit.amount(play.total):f}"
    return "f" if play.verb == "fold" else "cc"


def _table(options: _Options, history: HandHistory, place: str) -> str:
    hand, field, unit = history.at_decision(), _field(history, options), history.unit
    assert hand.actor is not None
    board = f" on {cards_text(hand.board)}" if hand.board else ""
    heading = (
        f"{history.names[hand.actor]} is to act with {cards_text(hand.players[hand.actor].hole)}"
        f"{board}. The pot is {unit.text(hand.pot)}."
    )
    if not options.explain:
        shares = hard_mix(hand, field, solver=options.solver)
        ordered = sorted(shares.items(), key=lambda item: -item[1])
        rows = (f"{percent:>5}%  {_name(play, hand, unit)}" for play, percent in ordered)
        return "\n".join([place, heading, *rows])
    mix, costs, (equity, needed), sentence = _explained(hand, field, options, unit)
    rows = (
        f"{mix[play]:>5}%  {costs[play]:>9,.2f}  {_name(play, hand, unit)}"
        for play in sorted(mix, key=lambda play: (-mix[play], costs[play]))
    )
    against = "a guess at the rivals' hands" if have_acted(hand) else "one random hand"
    price = f", and the price is {needed:.1%}" if hand.to_call(hand.actor) else ""
    legend = (
        f"Equity is {equity:.1%} against {against}{price}. "
        f"Costs are in {'prizes' if field else 'big blinds'}."
    )
    return "\n".join([place, heading, sentence, f"{'Share':>6}  {'Cost':>9}", *rows, legend])


def _name(play: Play, hand: Hand, unit: Unit) -> str:
    move = play.as_move(hand)
    verb = "Raise to" if move.verb == "raise" else move.verb.capitalize()
    amount = f" {unit.text(move.amount)}" if move.amount else ""
    return verb + amount + (", all-in" if move.all_in else "")
