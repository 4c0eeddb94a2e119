"""Start the bot, and stop it cleanly."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any

import discord

from cogs.app import logs
from cogs.app.client import CogMakers, Croupier
from cogs.app.first_run import ask_for_token
from cogs.app.health import Health
from cogs.app.new_database import make_unless_lost
from cogs.app.takeover import claim_for, wait_for_shards
from cogs.request_errors import UNDELIVERED, cause
from engine.settings import Settings, load_settings, read_values, require_lasting_place
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.integrity import require_whole
from engine.store.db.upgrade import absent, migrate_in_child, revision_of
from engine.store.db.workers import Store
from engine.text.errors import CommandError

log = logging.getLogger(__name__)

_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token on your application's Bot page, "
    "and put the new one in .env."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards than SHARD_COUNT gives.",
}
_TRY_AGAIN = 75  # EX_TEMPFAIL, which Windows' os module lacks


class _Unreachable(CommandError):
    """Discord did not answer. Unlike a refusal, that may pass by itself."""


def launch(cogs: CogMakers) -> int:
    settings = load_settings()
    if not settings.token:
        if not ask_for_token():
            return 0
        settings = load_settings()
    logs.configure(settings)
    database = Database(settings.database_url)  # a malformed address is no outage
    try:
        require_whole(database)
        if revision_of(database) is None:
            require_lasting_place(read_values())
            with _discord_faults_explained():
                asyncio.run(make_unless_lost(settings, database))
        asyncio.run(_run_until_stopped(settings, database, cogs))
    except (Unavailable, _Unreachable) as outage:
        # Only a supervisor that asks gets a status of its own: others may rely on the usual 2.
        if os.environ.get("EXIT_75_ON_OUTAGE") != "1":
            raise
        print(f"croupier: {outage}", file=sys.stderr)
        return _TRY_AGAIN
    return 0


async def _run_until_stopped(settings: Settings, database: Database, cogs: CogMakers) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    while not stop.is_set():
        await _hold_shards(settings, database, cogs, stop)


async def _hold_shards(
    settings: Settings, database: Database, cogs: CogMakers, stop: asyncio.Event
) -> None:
    """Wait for the shards, and serve them until a signal comes or another process has them."""
    claim, health = claim_for(settings, database), Health(settings)
    store = Store(database, claim.confirm)

    async def serve() -> None:
        await _open(settings, database)
        # Here the shards are held and the database is migrated, but no click can arrive yet.
        _tune_garbage_collection()
        health.bot = await closing.enter_async_context(Croupier(settings, store, cogs))
        await health.listen()
        with _discord_faults_explained():
            await health.bot.start(settings.token)
        stop.set()

    async with AsyncExitStack() as closing:
        # The shards are given up last, so that the next process finds the port and the file free.
        for close in (claim.release, store.close, health.close):
            closing.push_async_callback(close)
        await _first_of(stop.wait(), wait_for_shards(claim, health))
        if not stop.is_set():
            # Cancelling `serve` ends a start-up. Shards that are connected stay so, to finish.
            await _first_of(stop.wait(), claim.until_lost(), serve())
        if stop.is_set():
            log.info("Shutting down. Every game is saved.")
        else:
            log.warning("This process no longer holds its shards, so it is leaving the gateway.")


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


async def _open(settings: Settings, database: Database) -> None:
    if await asyncio.to_thread(revision_of, database) is None:
        raise absent(database)  # it was lost during the wait
    await migrate_in_child(settings.database_url)
    logs.startup_log.info("Using the database %s", database.name)


def _tune_garbage_collection() -> None:
    # What has been loaded so far lives for ever, and most of a click's objects die with it.
    gc.collect()
    gc.freeze()
    # discord.py leaves cycles behind each click, which would pile up in the older generations.
    gc.set_threshold(5_000, 1, 1)


@contextmanager
def _discord_faults_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CommandError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection ({error.code})."
        raise CommandError(_CLOSE_CODES.get(error.code, unknown)) from None
    except (*UNDELIVERED, discord.GatewayNotFound) as error:
        raise _Unreachable(f"Cannot reach Discord: {cause(error)}") from None
