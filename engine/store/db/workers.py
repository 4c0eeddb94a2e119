"""Run jobs off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from engine.store.db.connection import Connection, Job
from engine.store.db.database import Database

T = TypeVar("T")

_POSTGRESQL_WRITERS = 4
_BATCH_PAUSE_SECONDS = 0.04
_SOON_SECONDS = 0.1
_ANSWER_SECONDS = 15  # how long a server may sit on one batch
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
        """For a job whose failure does not matter. It goes ahead of the server's next write."""
        self._writer(guild_id).run_soon(job)

    async def read(self, job: Job[T]) -> T:
        """For records and reports, which must not hold up anyone's move."""
        return await self._reader.run(job)

    async def close(self) -> None:
        workers = (*self._writers, self._reader)
        await asyncio.gather(*(worker.finish() for worker in workers))
        # SQLite's last connection moves the log into the file. If two close at once, neither may.
        for worker in workers:
            await worker.close()

    def _writer(self, guild_id: int) -> "_Worker":
        return self._writers[(guild_id >> 22) % len(self._writers)]


class _Worker:
    """A thread and its connection. Jobs that arrive during one commit share the next."""

    def __init__(self, database: Database, confirm: Job[None] | None, *, write: bool) -> None:
        self._connection = Connection(database, confirm)
        self._write = write
        self._is_remote = database.path is None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None
        self._soon: list[Job[None]] = []
        self._soon_timer: asyncio.TimerHandle | None = None

    def run(self, job: Job[T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return future

    def run_soon(self, job: Job[None]) -> None:
        """Such jobs get a commit of their own at most once in `_SOON_SECONDS`."""
        self._soon.append(job)
        if not self._soon_timer:
            self._commit_soon_jobs()

    def _commit_soon_jobs(self) -> None:
        self._soon_timer = None
        if self._soon:
            self.run(lambda db: None).cancel()  # nobody waits for it
            loop = asyncio.get_running_loop()
            self._soon_timer = loop.call_later(_SOON_SECONDS, self._commit_soon_jobs)

    async def finish(self) -> None:
        if self._soon_timer:
            self._soon_timer.cancel()
        if self._draining:
            await self._wait_for(self._draining, _CLOSE_SECONDS)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connection.close)
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._waiting[:_MOST_JOBS_A_COMMIT]:
            del self._waiting[:_MOST_JOBS_A_COMMIT]
            jobs = [job for job, _ in batch]
            if self._soon:
                jobs.insert(0, partial(_run_all, self._soon))
                self._soon = []
            running = loop.run_in_executor(self._thread, self._run_together, jobs)
            if self._is_remote:
                await self._wait_for(running, _ANSWER_SECONDS)
            for (_, future), outcome in zip(batch, (await running)[-len(batch) :], strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, StopIteration):
                    # A future refuses to carry one, which would leave the whole batch waiting.
                    fault = RuntimeError("A job raised StopIteration.")
                    fault.__cause__ = outcome
                    future.set_exception(fault)
                elif isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
            busy = len(batch) > 1 or self._waiting
            if self._write and busy and len(self._waiting) < _MOST_JOBS_A_COMMIT:
                # Moves are coming faster than commits. Fewer, fuller commits cost less for each.
                await asyncio.sleep(_BATCH_PAUSE_SECONDS)

    async def _wait_for(self, work: asyncio.Future[Any], seconds: float) -> None:
        """Wait for `work`, hanging up on a server that is still connected but has stalled."""
        while not work.done():
            await asyncio.wait([work], timeout=seconds)
            if not work.done():
                self._connection.hang_up()

    def _run_together(self, jobs: list[Job[Any]]) -> list[Any]:
        try:
            return self._connection.run_together(jobs, write=self._write)
        except Exception as error:  # whatever it is, those who wait must hear of it
            self._connection.close()
            return [error] * len(jobs)


def _run_all(jobs: list[Job[None]], db: Connection) -> None:
    for job in jobs:
        job(db)
