"""`croupier backup`: copy a live SQLite database to a file."""

import argparse
from pathlib import Path

from engine.settings import database_url, read_values
from engine.store.admin.backup import back_up
from engine.store.db.database import Database
from engine.text.errors import CommandError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file that does not exist yet")
    parser.epilog = "It reads DATABASE_URL, and is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    if "://" in arguments.file:
        raise CommandError("A backup goes to a file. To fill another database, use croupier copy.")
    database, target = Database(database_url(read_values())), Path(arguments.file)
    back_up(database, target)
    print(f"Backed up {database.name} to {target}.")
    return 0
