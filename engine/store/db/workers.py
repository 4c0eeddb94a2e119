"""Run jobs off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from engine.store.db.connection import Connection, Job
from engine.store.db.database import Database

T = TypeVar("T")
_Batch = list[tuple[Job[Any], asyncio.Future[Any]]]

_POSTGRESQL_WRITERS = 4
_ANSWER_SECONDS = 15  # how long PostgreSQL may take over one batch
_CLOSE_SECONDS = 2
_MOST_JOBS_A_COMMIT = 50  # PostgreSQL slows down past 64 savepoints in a transaction


class Store:
    def __init__(self, database: Database, confirm: Job[None] | None = None) -> None:
        self.database = database
        writers = 1 if database.path else _POSTGRESQL_WRITERS
        self._writers = [_Worker(database, confirm, write=True) for _ in range(writers)]
        self._reader = _Worker(database, None, write=False)

    async def write(self, guild_id: int, job: Job[T]) -> T:
        """Returns once the job is durable. A server keeps to one worker, so its jobs never race."""
        return await self._writer(guild_id).run(job)

    def write_soon(self, guild_id: int, job: Job[None]) -> None:
        """Queue a job without waiting for it, or hearing if it fails."""
        self._writer(guild_id).run(job).cancel()

    async def read(self, job: Job[T]) -> T:
        """For records and reports, which must not hold up anyone's move."""
        return await self._reader.run(job)

    async def close(self) -> None:
        workers = (*self._writers, self._reader)
        await asyncio.gather(*(worker.finish() for worker in workers))
        # One at a time: SQLite moves its log into the file only when a connection closes alone.
        for worker in workers:
            await worker.close()

    def _writer(self, guild_id: int) -> "_Worker":
        return self._writers[(guild_id >> 22) % len(self._writers)]


class _Worker:
    """A thread and its connection. Jobs that arrive during one commit share the next.

    It uses callbacks, since a task would add turns of the event loop to every click.
    """

    def __init__(self, database: Database, confirm: Job[None] | None, *, write: bool) -> None:
        self._connection = Connection(database, confirm)
        self._write = write
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting: _Batch = []
        self._idle = asyncio.Event()
        self._idle.set()
        self._is_remote = database.path is None
        self._stall_timer: asyncio.TimerHandle | None = None

    def run(self, job: Job[T]) -> asyncio.Future[T]:
        """The job runs even if its future is cancelled."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        self._waiting.append((job, future))
        if self._idle.is_set():
            self._idle.clear()
            loop.call_soon(self._start_batch)  # so that clicks read together share a commit
        return future

    async def finish(self) -> None:
        while not self._idle.is_set():
            try:
                await asyncio.wait_for(self._idle.wait(), _CLOSE_SECONDS)
            except TimeoutError:
                self._connection.hang_up()

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connection.close)
        self._thread.shutdown()

    def _start_batch(self) -> None:
        batch = self._waiting[:_MOST_JOBS_A_COMMIT]
        del self._waiting[:_MOST_JOBS_A_COMMIT]
        if self._is_remote:
            self._watch_for_stall()
        jobs = [job for job, _ in batch]
        running = asyncio.get_running_loop().run_in_executor(self._thread, self._run_jobs, jobs)
        running.add_done_callback(lambda _: self._end_batch(batch, running.result()))

    def _watch_for_stall(self) -> None:
        """Hang up on a PostgreSQL that is connected but silent, and again if the retry stalls."""

        def hang_up() -> None:
            self._connection.hang_up()
            self._watch_for_stall()

        self._stall_timer = asyncio.get_running_loop().call_later(_ANSWER_SECONDS, hang_up)

    def _run_jobs(self, jobs: list[Job[Any]]) -> list[Any]:
        """In the worker's thread."""
        try:
            return self._connection.run_together(jobs, write=self._write)
        except Exception as error:  # every caller must be told, whatever failed
            self._connection.close()
            return [error] * len(jobs)

    def _end_batch(self, batch: _Batch, outcomes: list[Any]) -> None:
        if self._stall_timer:
            self._stall_timer.cancel()
        for (_, future), outcome in zip(batch, outcomes, strict=True):
            if future.cancelled():
                continue
            if isinstance(outcome, StopIteration):  # which `set_exception` refuses
                fault = RuntimeError("A job raised StopIteration.")
                fault.__cause__ = outcome
                future.set_exception(fault)
            elif isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)
        if self._waiting:
            self._start_batch()
        else:
            self._idle.set()
