"""Run a job in which computers may move, with their slow turns worked out between transactions."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from engine.games.poker.slow_work import SlowTurn, answered_from
from engine.store.db.connection import Connection, Job
from engine.store.db.workers import Store

T = TypeVar("T")

_MOST_WAITING = 4  # past this, a computer plays its quick strategy, and keeps nobody waiting


class ComputerTurns:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Not the coach's, where a long review would hold up a move.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="computers")
        self._waiting = 0

    async def write(self, guild_id: int, job: Job[T]) -> T:
        """As `Store.write`. A job that meets a slow turn is undone, and later run again."""
        answers: dict[Hashable, object] = {}

        def attempt(db: Connection) -> T:
            with answered_from(answers):
                return job(db)

        while True:
            try:
                return await self._store.write(guild_id, attempt)
            except SlowTurn as turn:
                answers[turn.key] = await self._work_out(turn)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _work_out(self, turn: SlowTurn) -> object:
        if self._waiting >= _MOST_WAITING:
            return None
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, turn.work)
        finally:
            self._waiting -= 1
