"""Time the work behind /stats and /leaderboard in a server of 100,000 members.

    python -m benchmarks.leaderboard [EMPTY_DATABASE_URL]

With no address it uses a temporary SQLite file. A database that is named keeps the made-up rows.
"""

import argparse
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import get_args

from cogs.stats import ROUNDS_GRADED
from engine.coach.advice import grade
from engine.games.registry import GAMES
from engine.store import history, leaderboard, schema, stats
from engine.store.db.connection import Connection, Job
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.upgrade import open_database, revision_of
from engine.store.members import Member, Place
from engine.tables.open_table import Opened, Request, open_table
from engine.tables.play_move import Click, ClickResult, play_move

_MEMBERS = 100_000
_GUILD = 1 << 58
_POOREST = 1 << 59  # whose own rank takes the longest to count
_RUNS = 21


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("address", nargs="?", metavar="EMPTY_DATABASE_URL")
    with tempfile.TemporaryDirectory() as folder:
        address = parser.parse_args().address or f"sqlite:///{folder}/croupier.sqlite3"
        try:
            if revision_of(Database(address)):
                sys.exit("That database is not empty.")
            database = open_database(address)
        except Unavailable as error:
            sys.exit(str(error))
        _fill(database)
        print(f"{database.engine.name}, {_MEMBERS:,} members; median of {_RUNS} runs")
        with closing(Connection(database)) as db:
            db.run(_play_blackjack)
            print(f"{'/stats, first in a new process':<36}{_milliseconds(db, _stats, 1):7.2f} ms")
            for name, job in _queries():
                print(f"{name:<36}{_milliseconds(db, job):7.2f} ms")


def _fill(database: Database) -> None:
    dice = random.Random(0)
    with database.engine.connect() as connection:
        connection.exec_driver_sql(database.begin(write=True))
        wallets, records = [], []
        for number in range(_MEMBERS):
            owner = {"user_id": _POOREST + number, "guild_id": _GUILD}
            wins = number and 1 + int(dice.expovariate(0.05))
            balance = number and 1 + int(dice.lognormvariate(7, 1))
            wallets.append(
                owner | {"name": f"member{number}", "balance": balance, "wins": wins, "winnings": 0}
            )
            counts = dict.fromkeys(("won", "lost", "pushed", "streak", "best_streak", "net"), wins)
            records += [owner | counts | {"game": game} for game in dice.sample(list(GAMES), 2)]
        connection.execute(schema.wallets.insert(), wallets)
        connection.execute(schema.stats.insert(), records)
        connection.exec_driver_sql("COMMIT")
        if not database.path:
            connection.exec_driver_sql("VACUUM ANALYZE")  # as autovacuum soon would


def _play_blackjack(db: Connection) -> None:
    """As many rounds as /stats grades. Each takes one card, and then stands."""
    member, ids = Member(_POOREST, "member0"), itertools.count(1)
    while len(history.reviews(db, _GUILD, _POOREST, ROUNDS_GRADED)) < ROUNDS_GRADED:
        place = Place(_GUILD, next(ids))
        deal = Request(id=next(ids), place=place, member=member, family="blackjack", game="casino")
        played: Opened | ClickResult | None = open_table(db, deal, 0)
        for move in ("decline", "hit", "stand"):
            assert played
            assert played.table.game
            if move in {button.name for button in played.table.game.buttons(played.table.context)}:
                click = Click(
                    id=next(ids),
                    place=place,
                    member=member,
                    table_id=deal.id,
                    turn=played.table.game.turn,
                    choice=move,
                )
                played = play_move(db, click, 0)


def _stats(db: Connection) -> object:
    grades = [*map(grade, history.reviews(db, _GUILD, _POOREST, ROUNDS_GRADED))]
    return stats.records(db, _GUILD, _POOREST), grades


def _queries() -> Iterator[tuple[str, Job[object]]]:
    yield "/stats", _stats
    last = _MEMBERS // leaderboard.PAGE_SIZE
    for measure in get_args(leaderboard.Measure):
        for name, number in (("first", 1), ("middle", last // 2), ("last", last)):
            page = partial(leaderboard.page, guild_id=_GUILD, measure=measure, number=number)
            yield f"/leaderboard {measure}, {name} page", partial(page, user_id=_POOREST)


def _milliseconds(db: Connection, job: Job[object], runs: int = _RUNS) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        db.run(job, write=False)
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


if __name__ == "__main__":
    main()
