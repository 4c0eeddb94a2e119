"""Start the bot, and stop it cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

from cogs.app import logs
from cogs.app.client import CogMakers, Croupier
from cogs.app.discord_faults import Unreachable
from cogs.app.first_run import ask_for_token
from cogs.app.health import Health
from cogs.app.keep_connected import keep_connected
from cogs.app.new_database import make_unless_lost
from cogs.app.takeover import (
    answer_while_waiting,
    claim_for,
    take_shards,
    unfinished_restore,
    wait_for_shards,
)
from cogs.delivery.table_messages import TableMessages
from engine.settings import Settings, load_settings, read_values, require_lasting_place
from engine.store.db.database import Database
from engine.store.db.errors import Restoring, Unavailable
from engine.store.db.integrity import require_whole, require_writable
from engine.store.db.upgrade import absent, migrate_in_child, revision_of
from engine.store.db.workers import Store

log = logging.getLogger(__name__)

_TRY_AGAIN = 75  # EX_TEMPFAIL, which Windows' os module lacks


def launch(cogs: CogMakers) -> int:
    settings = load_settings()
    if not settings.token:
        if not ask_for_token():
            return 0
        settings = load_settings()
    logs.configure(settings)
    database = Database(settings.database_url)  # outside the `try`: a bad address is no outage
    try:
        require_writable(database)
        require_whole(database)
        with suppress(Restoring):  # `take_shards` waits for a restore to end
            if revision_of(database) is None:
                require_lasting_place(read_values())
                asyncio.run(make_unless_lost(settings, database))
        asyncio.run(_run_until_stopped(settings, database, cogs))
    except (Unavailable, Unreachable) as outage:
        print(f"croupier: {outage}", file=sys.stderr)
        return _TRY_AGAIN
    return 0


async def _run_until_stopped(settings: Settings, database: Database, cogs: CogMakers) -> None:
    stop = asyncio.Event()

    def shut_down() -> None:
        log.info("Shutting down. Every game is saved.")
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, shut_down)
    was_replaced = False
    while not stop.is_set():
        await _hold_shards(settings, database, cogs, stop, was_replaced)
        was_replaced = True


async def _hold_shards(
    settings: Settings, database: Database, cogs: CogMakers, stop: asyncio.Event, was_replaced: bool
) -> None:
    """Wait for the shards, and serve them until a signal comes or another process has them."""
    claim = claim_for(settings, database)
    store = Store(database, claim.confirm)
    health, messages = Health(settings, store), TableMessages(store)

    def new_client() -> Croupier:
        health.bot = Croupier(settings, store, messages, cogs)
        return health.bot

    async def serve(has_waited: bool) -> None:
        if await asyncio.to_thread(revision_of, database) is None:
            raise absent(database)  # it was lost during the wait
        await migrate_in_child(settings.database_url)
        logs.startup_log.info("Using the database %s", database.name)
        database.started_at = 0  # the Restores cog sets it, once Discord's time is known
        _tune_garbage_collection()
        health.has_shards = True
        if has_waited:
            health.listen_when_free()  # the process before may be frozen, and still have the port
        else:
            await health.listen()
        await keep_connected(new_client)

    async with AsyncExitStack() as closing:
        # The shards are given up last, so that the next process finds the port and the file free.
        for close in (claim.release, store.close, messages.outbox.close, health.close):
            closing.push_async_callback(close)
        if has_waited := not await take_shards(database, claim):
            answer = answer_while_waiting(settings.token, health, was_replaced=was_replaced)
            await _first_of(stop.wait(), wait_for_shards(database, claim), answer)
        try:
            if not stop.is_set():
                await _first_of(stop.wait(), claim.until_lost(), serve(has_waited))
        except Exception:
            if not await unfinished_restore(database):  # a restore may begin during the start-up
                raise
        if not stop.is_set():
            log.warning("This process no longer holds its shards, so it has left the gateway.")


async def _first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run them until one ends, and raise its error if it has one."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()


def _tune_garbage_collection() -> None:
    # What has been loaded so far lives for ever, and most of a click's objects die with it.
    gc.collect()
    gc.freeze()
    # discord.py leaves cycles behind each click, which would pile up in the older generations.
    gc.set_threshold(5_000, 1, 1)
