"""Time the work behind /stats and /leaderboard in a server of 100,000 members.

    python -m benchmarks.leaderboard [EMPTY_DATABASE_URL]

With no address it uses a temporary SQLite file. A database that is named keeps the made-up rows.
It exits with 1 on a missed target.
"""

import argparse
import itertools
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import get_args

from benchmarks.figures import Figure, report
from benchmarks.large_server import MEMBERS, POOREST, fill
from benchmarks.scratch import empty_database, scratch_folder
from cogs.records.stats import ROUNDS_GRADED
from engine.coach.blackjack.review import grade
from engine.games.guild_settings import GuildSettings
from engine.store import history, leaderboard, stats
from engine.store.db.connection import Connection, Job
from engine.store.db.upgrade import open_database
from engine.store.members import Member, Place
from engine.tables import season_end
from engine.tables.open_table import Opened, Request, open_table
from engine.tables.play_move import Click, ClickResult, play_move
from engine.tables.server_settings import save_settings

_GUILD = 1 << 58
_MOST_MILLISECONDS = 50  # on SQLite
_RUNS = 21


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("address", nargs="?", metavar="EMPTY_DATABASE_URL")
    with scratch_folder() as folder:
        database = open_database(empty_database(parser.parse_args().address, folder))
        fill(database, _GUILD, now=0)
        print(f"{database.engine.name}, {MEMBERS:,} members; ms, as the median of {_RUNS} runs")
        with closing(Connection(database)) as db:
            if not report(_figures(db, _MOST_MILLISECONDS if database.path else None)):
                sys.exit("A target was missed.")


def _figures(db: Connection, target: float | None) -> Iterator[Figure]:
    db.run(_play_blackjack)
    yield Figure("/stats, first in a new process", _milliseconds(db, _stats, 1))
    yield Figure("/stats", _milliseconds(db, _stats))
    last = MEMBERS // leaderboard.PAGE_SIZE
    for measure in get_args(leaderboard.Measure):
        board = partial(leaderboard.page, guild_id=_GUILD, measure=measure, user_id=POOREST, now=0)
        for name, number in (("first", 1), ("middle", last // 2), ("last", last)):
            taken = _milliseconds(db, partial(board, number=number))
            yield Figure(f"/leaderboard {measure}, {name} page", taken, target)
    db.run(_end_season)
    winners = partial(leaderboard.past_season, guild_id=_GUILD, page=1, user_id=POOREST)
    yield Figure("/leaderboard winners", _milliseconds(db, winners), target)


def _end_season(db: Connection) -> None:
    save_settings(db, _GUILD, GuildSettings(seasons="manual"))
    season_end.end_now(db, Place(_GUILD, 1), 1, 0)
    while season_end.advance(db, _GUILD, 1, 0):
        pass
    assert leaderboard.top_ten(db, _GUILD, 1)


def _play_blackjack(db: Connection) -> None:
    """As many rounds as /stats grades. Each takes one card, and then stands."""
    member, ids = Member(POOREST, "member0"), itertools.count(1)
    while len(history.reviews(db, _GUILD, POOREST, ROUNDS_GRADED)) < ROUNDS_GRADED:
        place = Place(_GUILD, next(ids))
        deal = Request(id=next(ids), place=place, member=member, family="blackjack", game="casino")
        played: object = open_table(db, deal, 0)
        for move in ("decline", "hit", "stand"):
            assert isinstance(played, Opened | ClickResult)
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
    grades = [*map(grade, history.reviews(db, _GUILD, POOREST, ROUNDS_GRADED))]
    return stats.records(db, _GUILD, POOREST), grades


def _milliseconds(db: Connection, job: Job[object], runs: int = _RUNS) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        db.run(job, write=False)
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


if __name__ == "__main__":
    main()
