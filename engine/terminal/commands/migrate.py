"""`croupier migrate`: create or upgrade the database."""

import argparse

from engine.settings import database_url, read_values
from engine.store.db.upgrade import REVISIONS, open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It reads DATABASE_URL. The bot does the same as it starts."


def run(arguments: argparse.Namespace) -> int:
    database = open_database(database_url(read_values()))
    print(f"{database.name} is up to date (schema {REVISIONS[-1]}).")
    return 0
