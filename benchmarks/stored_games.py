"""Fill a database with hands in progress whose players have walked away."""

import itertools
import time
from contextlib import closing
from functools import partial

from engine.store import wake_times
from engine.store.db.connection import Connection
from engine.store.db.upgrade import open_database
from engine.store.members import Member, Place
from engine.tables.open_table import Opened, Request, open_table
from tests.support.loopback.world import snowflake

_GAMES_A_SERVER = 10
_GAMES_A_COMMIT = 50
_HEAD_START_SECONDS = 24 * 60 * 60  # so that none times out during the run, however slow


def store_games(database_url: str, count: int) -> None:
    numbers = iter(range(count))
    with closing(Connection(open_database(database_url))) as connection:
        while batch := list(itertools.islice(numbers, _GAMES_A_COMMIT)):
            connection.run(partial(_deal, numbers=batch))


def _deal(db: Connection, numbers: list[int]) -> None:
    for number in numbers:
        server = 1 + number // _GAMES_A_SERVER
        request = Request(
            id=snowflake(),
            place=Place(guild_id=server << 22, channel_id=server),
            member=Member(snowflake(), f"player{number}"),
            family="blackjack",
        )
        opened = open_table(db, request, time.time() + _HEAD_START_SECONDS)
        assert isinstance(opened, Opened)
        # A table that was never shown would keep the sweeper busy redrawing it.
        wake_times.mark_shown(db, {request.id: (opened.table.version, snowflake())})
