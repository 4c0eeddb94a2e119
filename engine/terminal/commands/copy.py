"""`croupier copy`: move everything into an empty database."""

import argparse

from engine.store.admin.copy import copy, open_target
from engine.store.db.running_bots import require_no_bot
from engine.store.db.upgrade import open_database
from engine.terminal.commands.audit import report
from engine.text.errors import CommandError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FROM_URL", help="such as sqlite:///croupier.sqlite3")
    parser.add_argument("target", metavar="TO_URL", help="such as postgresql://user@host/croupier")
    # Left to itself, argparse would repeat a surplus word, which may hold a password.
    parser.add_argument("surplus", nargs="*", default=[], help=argparse.SUPPRESS)
    parser.epilog = "Stop the bot first: its later moves would be left behind."


def run(arguments: argparse.Namespace) -> int:
    if arguments.surplus:
        raise CommandError("Give two addresses. Put one that holds a space in quotes.")
    source = open_database(arguments.source, create=False)
    require_no_bot(source)
    target = open_target(arguments.target)
    print(f"Copied {copy(source, target):,} rows from {source.name}.")
    return report(target)
