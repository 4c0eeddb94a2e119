"""`croupier migrate`: create or upgrade the database."""

import argparse

from engine.settings import database_url, read_values, require_lasting_place
from engine.store.db.database import Database
from engine.store.db.integrity import require_whole, require_writable
from engine.store.db.revisions import REVISIONS
from engine.store.db.running_bots import require_no_bot
from engine.store.db.upgrade import migrate, revision_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It reads DATABASE_URL. The bot does the same as it starts, but refuses to make a database "
        "in place of one that has been lost."
    )


def run(arguments: argparse.Namespace) -> int:
    values = read_values()
    database = Database(database_url(values))
    require_writable(database)
    require_whole(database)
    revision = revision_of(database)
    if is_new := revision is None:
        require_lasting_place(values)
    elif revision != REVISIONS[-1]:
        require_no_bot(database)
    migrate(database)
    if is_new:
        # A host that migrates before each start would never see the bot's own line.
        print(
            f"Made a NEW, EMPTY database at {database.name}. If you expected an existing one, "
            'check DATABASE_URL, and read "Hosts that wipe the disk" in docs/hosting.md.'
        )
    print(f"{database.name} is up to date (schema {REVISIONS[-1]}).")
    return 0
