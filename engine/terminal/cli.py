"""Read the command line and hand over to a subcommand."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from engine.text.errors import CommandError, Refused

# Each is a module in commands/, with `add_arguments(parser)` and `run(arguments) -> int`.
_SUBCOMMANDS = {
    "play": "play a game in this terminal",
    "compare": "judge two poker hands",
    "odds": "work out the best blackjack move, or poker hands' chances",
    "verify": "check the proof of a deal",
    "replay": "replay Hold'em and Omaha hand histories (PokerStars or PHH)",
    "advise": "give Hard's moves, or the coach's answer, in Hold'em hands that stop at a decision",
    "audit": "check every wallet and stake against the ledger",
    "migrate": "create or upgrade the database",
    "backup": "copy a live SQLite database to a file",
    "copy": "move everything into an empty database",
}
BAD_INPUT = 2
_INTERRUPTED = 130
_READER_GONE = 141


class _Parser(argparse.ArgumentParser):
    _intermix = True  # lets a flag stand between two hands or files

    def error(self, message: str) -> NoReturn:
        if "://" in message:  # it would repeat an address, which may hold a password
            message = "that takes no address here. Name the database in DATABASE_URL."
        super().error(message)

    def add_subparsers(self, **options: Any) -> Any:
        self._intermix = False  # argparse cannot intermix arguments with subcommands
        return super().add_subparsers(**options)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        args = args and _with_negative_values_attached(args)
        if not self._intermix or "--" in (args or ()):
            return super().parse_known_args(args, namespace)
        self._intermix = False  # Python 3.11's intermixed parsing calls this method again
        return self.parse_known_intermixed_args(args, namespace)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib import metadata  # slow to load, and nothing else needs it

        try:
            version = metadata.version("croupier")
        except metadata.PackageNotFoundError:  # `python bot.py`, in a copy that is not installed
            version = "0+unknown"
        print(parser.prog, version)
        parser.exit()


def _with_negative_values_attached(words: Sequence[str]) -> list[str]:
    """argparse would take the value of `--prizes -50,30` for a flag, and not say what is wrong."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--prizes"] and word[:1] == "-" and word[:2] != "--":
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def run(argv: Sequence[str] | None, *, default: Callable[[], int]) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Suit symbols must survive a pipe on Windows and the C locale elsewhere.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser(words).parse_args(words)
    try:
        status: int = arguments.run(arguments) if arguments.subcommand else default()
        sys.stdout.flush()
    except (Refused, CommandError) as refusal:
        print(f"croupier: {refusal}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain about the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _READER_GONE
    return status


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="croupier", description="A Discord card bot. With no subcommand, it runs the bot."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(dest="subcommand", metavar="SUBCOMMAND")
    for name, summary in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # Only the chosen module is loaded: `compare` should not wait for SQLAlchemy.
        if name in words[:1]:
            module = importlib.import_module(f"{__package__}.commands.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser
