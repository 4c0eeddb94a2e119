"""`croupier restored`: make a database that was restored from a copy safe to play on."""

import argparse
import time
from contextlib import closing

from engine.settings import database_url, read_values
from engine.store import backup_mark
from engine.store.db.connection import Connection
from engine.store.db.upgrade import open_database
from engine.tables.restore import reseed_if_backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It reads DATABASE_URL. Run it after pg_restore, before the bot starts: it calls off and "
        "refunds every round in progress. A file from croupier backup does not need it."
    )


def run(arguments: argparse.Namespace) -> int:
    address = database_url(read_values())
    open_database(address, create=False)  # which refuses one that is missing
    database = open_database(address)
    with closing(Connection(database)) as connection:
        connection.run(backup_mark.put)
        reseeded = reseed_if_backup(connection, time.time())
    print(f"{database.name} is ready to play on. {reseeded}")
    return 0
