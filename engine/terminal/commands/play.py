"""`croupier play`: any game in the terminal, with no token or database."""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from typing import cast

from engine.cards.reader import read_cards
from engine.games.blackjack.classroom.game import DECKS
from engine.games.game import Game, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.computers.play import LEVELS
from engine.games.poker.ranking import RANKINGS
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.registry import choose, games_of
from engine.games.results import Result
from engine.terminal.play.hot_seat import HotSeat
from engine.terminal.play.screen_text import Namer, unmarked
from engine.text.errors import CommandError
from engine.text.files import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("family", type=_word, choices=("blackjack", "poker", "tournament"))
    add("--rules", type=_word, choices=list(games_of("blackjack")), help="which blackjack")
    add("--game", type=_word, choices=list(games_of("poker")), help="which poker")
    add("--deck", type=_word, choices=DECKS, help="Classroom: its fixed order, or a shuffled one")
    add("--seats", type=int, metavar="N", help="Classroom, Casino: 1 to 5 players at this keyboard")
    add("--bet", metavar="CHIPS", help="Casino: the practice bet")
    add("--ranking", type=_word, choices=RANKINGS, help="Showdown: how hands are ranked")
    add("--buyin", metavar="CHIPS", help="Hold'em, Omaha: without computers, the practice stack")
    add("--blinds", metavar="SMALL/BIG", help="Hold'em, Omaha: such as 5/10")
    add(
        "--computers",
        type=int,
        metavar="N",
        help="Hold'em, Omaha, Tournament: 1 to 7 computer players",
    )
    add("--level", type=_word, choices=LEVELS, help="Hold'em, Omaha: how well the computers play")
    add("--speed", type=_word, choices=SPEEDS, help="Tournament: how fast blinds rise")
    add("--stack", metavar="CHIPS", help="Tournament: what each player starts with")
    add("--top", default="", metavar="CARDS", help='the first cards to deal, such as "AS KH 5D"')
    add("--json", action="store_true", help="print a JSON object for each finished round")


def run(arguments: argparse.Namespace) -> int:
    options = Options(
        deck=arguments.deck,
        seats=arguments.seats,
        ranking=arguments.ranking,
        bet=arguments.bet,
        buyin=arguments.buyin,
        blinds=arguments.blinds,
        computers=arguments.computers,
        level=arguments.level,
        speed=arguments.speed,
        stack=arguments.stack,
        game=arguments.game if arguments.family == "tournament" else None,
        top=read_cards(arguments.top),
    )
    rules = choose(arguments.family, _named_game(arguments), options, GuildSettings())
    out = sys.stderr if arguments.json else sys.stdout
    try:
        HotSeat(rules, options, _typed_lines(), out, _print_json if arguments.json else None).play()
    except (EOFError, KeyboardInterrupt):
        print(file=out)
    return 0


def _named_game(arguments: argparse.Namespace) -> str | None:
    if arguments.family == "tournament":
        if arguments.rules or arguments.computers is None:
            raise CommandError("A tournament here takes --computers, and no --rules.")
        return None
    flag, other = ("rules", "game") if arguments.family == "blackjack" else ("game", "rules")
    if getattr(arguments, other):
        raise CommandError(f"--{other} does not fit {arguments.family}. Use --{flag}.")
    name: str | None = getattr(arguments, flag)
    return name


def _typed_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    if sys.stdin.isatty():
        if isinstance(sys.stdin, io.TextIOWrapper):
            # Some terminals' Backspace leaves half of a letter behind.
            sys.stdin.reconfigure(errors="replace")
        yield from sys.stdin
    else:
        yield from as_text(cast(io.BufferedReader, sys.stdin.buffer))


def _print_json(game: Game, result: Result, name: Namer) -> None:
    hands = [{"name": unmarked(row.label, name), "cards": row.cards} for row in result.view.rows()]
    net = {} if result.net is None else {"net": result.net}
    record = {"game": game.name, "outcome": result.outcome, **net, "hands": hands}
    print(json.dumps(record), flush=True)


def _word(text: str) -> str:
    """A name as the slash command shows it, such as "Hold'em", is as good as "holdem"."""
    return "".join(filter(str.isalnum, text.casefold()))
