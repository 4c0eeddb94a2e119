"""Start the bot, and stop it cleanly."""

import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress

import discord

from cogs.app import logs
from cogs.app.client import CogMakers, Croupier
from cogs.app.first_run import ask_for_token
from cogs.request_errors import UNDELIVERED, cause
from engine.settings import Settings, load_settings
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import migrate_in_child, open_database, revision_of
from engine.store.db.workers import Store
from engine.text.errors import CommandError

log = logging.getLogger(__name__)

_NEW_DATABASE = (
    "Made a NEW, EMPTY database at %s. That is right for a first start. If the bot has run before, "
    "its chips and games are not in it: stop the bot, check DATABASE_URL, "
    'and read "Hosts that wipe the disk" in docs/hosting.md.'
)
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
    named = Database(settings.database_url)  # a malformed address is no outage
    try:
        database = _open(settings.database_url, revision_of(named))
        _tune_garbage_collection()
        asyncio.run(_serve(settings, Store(database), cogs))
    except (Unavailable, _Unreachable) as outage:
        # Only a supervisor that asks gets a status of its own: others may rely on the usual 2.
        if os.environ.get("EXIT_75_ON_OUTAGE") != "1":
            raise
        print(f"croupier: {outage}", file=sys.stderr)
        return _TRY_AGAIN
    return 0


def _open(address: str, revision: str | None) -> Database:
    if revision != REVISIONS[-1]:
        migrate_in_child(address)
    database = open_database(address)
    logs.startup_log.info("Using the database %s", database.name)
    if revision is None:
        logs.startup_log.info(_NEW_DATABASE, database.name)
    return database


def _tune_garbage_collection() -> None:
    # What has been loaded so far lives for ever, and most of a click's objects die with it.
    gc.collect()
    gc.freeze()
    # discord.py leaves cycles behind each click, which would pile up in the older generations.
    gc.set_threshold(5_000, 1, 1)


async def _serve(settings: Settings, store: Store, cogs: CogMakers) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        async with Croupier(settings, store, cogs) as bot:
            running = asyncio.create_task(_run(bot))
            running.add_done_callback(lambda _: stop.set())
            await stop.wait()
            if running.done():
                return running.result()
            log.info("Shutting down. Every game is saved.")
            # This ends a start-up that is under way. Shards that are connected stay so, to finish.
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
    finally:
        await store.close()


async def _run(bot: Croupier) -> None:
    try:
        await bot.start(bot.settings.token)
    except discord.LoginFailure:
        raise CommandError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection ({error.code})."
        raise CommandError(_CLOSE_CODES.get(error.code, unknown)) from None
    except (*UNDELIVERED, discord.GatewayNotFound) as error:
        raise _Unreachable(f"Cannot reach Discord: {cause(error)}") from None
