"""`croupier odds`: the value of each blackjack move, or poker hands' chances."""

import argparse

from engine.terminal.commands import odds_blackjack, odds_poker

_GAMES = {
    "blackjack": (odds_blackjack, "the best move, and the value of each legal one"),
    "poker": (
        odds_poker,
        "how often each poker hand wins, over every board that can come",
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True)
    for name, (module, summary) in _GAMES.items():
        game = games.add_parser(name, help=summary, description=summary)
        module.add_arguments(game)
        game.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(arguments: argparse.Namespace) -> int:
    module, _ = _GAMES[arguments.game]
    print(module.report(arguments))
    return 0
