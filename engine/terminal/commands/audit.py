"""`croupier audit`: check every wallet and stake against the ledger."""

import argparse
from contextlib import closing

from engine.settings import database_url, read_values
from engine.store.admin.audit import Audit, audit
from engine.store.db.connection import Connection
from engine.store.db.database import Database
from engine.store.db.upgrade import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It reads DATABASE_URL, and is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    return report(open_database(database_url(read_values()), create=False))


def report(database: Database) -> int:
    """Audit `database`, print what was found, and return the exit status."""
    with closing(Connection(database)) as db:
        found: Audit = db.run(audit, write=False)
    print(f"Database      {database.name}")
    print(f"In wallets    {found.in_wallets:,} ({found.wallets:,} wallets)")
    print(f"At stake      {found.at_stake:,}")
    if found.pools:
        print(f"  in pools    {sum(found.pools):,} ({len(found.pools):,} tournaments)")
    print(f"Ledger total  {found.ledger_total:,} ({found.ledger_rows:,} rows)")
    if found.damaged_tables:
        print(f"Damaged games {found.damaged_tables:,} (the bot will refund their stakes)")
    for difference in sorted(found.differences):
        print(difference)
    print(f"Differences: {len(found.differences):,}." if found.differences else "All chips agree.")
    return 1 if found.differences else 0
