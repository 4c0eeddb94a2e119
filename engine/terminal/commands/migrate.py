"""`croupier migrate`: create or upgrade the database."""

import argparse

from engine.settings import database_url, read_values
from engine.store.db.database import Database
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import open_database, revision_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It reads DATABASE_URL. The bot does the same as it starts."


def run(arguments: argparse.Namespace) -> int:
    address = database_url(read_values())
    is_new = revision_of(Database(address)) is None
    database = open_database(address)
    if is_new:
        # A host that migrates before each start would never see the bot's own line.
        print(
            f"Made a NEW, EMPTY database at {database.name}. If you expected an existing one, "
            'check DATABASE_URL, and read "Hosts that wipe the disk" in docs/hosting.md.'
        )
    print(f"{database.name} is up to date (schema {REVISIONS[-1]}).")
    return 0
