"""A cash table with two regulars, played through the store with no Discord."""

import itertools
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from benchmarks.scratch import empty_database, scratch_folder
from engine.store.db.upgrade import open_database
from engine.store.members import Member, Place
from engine.tables.play_move import play_move
from engine.tables.table_state import TableState
from tests.support.backend import HERE, OTHER_CHANNEL, Backend, click

_user_ids = itertools.count(800_000_000_000_000_000)


@dataclass(frozen=True)
class MoveCost:
    cpu: float  # seconds to load the table, play the move and commit it
    snapshot_bytes: float


class CashTable:
    def __init__(self, backend: Backend, place: Place) -> None:
        self._backend = backend
        self._seated = [_new_member(), _new_member()]
        self._table: TableState = backend.holdem(*self._seated, place=place, buyin="200")
        self._play_hand("check", "call")

    def host_a_visitor(self) -> None:
        """Somebody new buys in, plays until they have had a turn, and leaves."""
        visitor = _new_member()
        self._press(visitor, "join")
        self._seated.append(visitor)
        while visitor not in self._play_hand("fold"):
            pass
        self._press(self._seated.pop(), "leave")

    def measure_hand(self) -> MoveCost:
        """The mean for a move, in a hand that is checked down."""
        self._deal()
        seconds, sizes = [], []
        while turn := self._turn("check", "call"):
            seconds.append(self._press(*turn))
            query = "SELECT length(CAST(snapshot AS BLOB)) FROM live_tables WHERE id = :id"
            sizes.append(self._backend.sql(query, id=self._table.table_id)[0][0])
        return MoveCost(statistics.fmean(seconds), statistics.fmean(sizes))

    def _play_hand(self, *moves: str) -> list[Member]:
        """Returns those who moved."""
        self._deal()
        movers = []
        while turn := self._turn(*moves):
            self._press(*turn)
            movers.append(turn[0])
        return movers

    def _deal(self) -> None:
        if dealer := self._turn("next"):
            self._press(*dealer)

    def _turn(self, *names: str) -> tuple[Member, str] | None:
        """A member who is offered one of these choices, and that choice."""
        table = self._table
        for member in self._seated:
            player = table.player_of(member.user_id)
            assert table.game
            assert player is not None
            for choice in table.game.choices(player, table.context):
                if choice.name in names:
                    return member, choice.name
        return None

    def _press(self, member: Member, choice: str) -> float:
        """Returns the CPU seconds that it took."""
        self._backend.now += 1
        pressed = click(self._table, member, choice)
        began = time.process_time()
        result = self._backend.do(play_move, pressed)
        seconds = time.process_time() - began
        if result.private:
            raise RuntimeError(f"{choice} was not played: {result.private!r}")
        self._table = self._backend.show(result.table)
        return seconds


@contextmanager
def cash_tables() -> Iterator[tuple[CashTable, CashTable]]:
    """Two alike, in one SQLite file."""
    with scratch_folder() as folder:
        database = open_database(empty_database(None, folder))
        with closing(Backend(database)) as backend:
            yield CashTable(backend, HERE), CashTable(backend, OTHER_CHANNEL)


def _new_member() -> Member:
    user_id = next(_user_ids)
    return Member(user_id, f"Member {user_id % 1000:03}")
