"""Make a database only on a true first start, or when the host asks to start afresh."""

from datetime import UTC, date, datetime, timedelta

import discord
from discord import app_commands

from cogs.api.clock import now
from cogs.app import logs
from cogs.app.logins import rest_login
from engine.settings import Settings
from engine.store.db import backups, restoring
from engine.store.db.database import Database
from engine.store.db.upgrade import migrate_in_child, revision_of
from engine.text.errors import CommandError

# Every release has registered these. Another program on the application is unlikely to have all.
OUR_COMMANDS = {"blackjack", "poker", "compare", "daily"}
_ZONE_HOURS = (-12, 0, 14)  # offsets from UTC that cover today's date in every time zone
_MADE = (
    "Made a NEW, EMPTY database at %s. If the bot has run before, its chips and games are not in "
    'it: stop the bot, check DATABASE_URL, and read "Hosts that wipe the disk" in docs/hosting.md.'
)


async def make_unless_lost(settings: Settings, database: Database) -> None:
    """Discord keeps an application's commands, so it knows of runs that the disk has forgotten."""
    has_run = await _lists_our_commands(settings.token)
    if has_run and not database.path:
        restoring.require_no_hidden_tables(database)
    if revision_of(database) is not None:
        return  # another shard's process has just made it, and may have registered the commands
    if has_run and not _is_today(settings.start_afresh):
        raise CommandError(_loss(database, settings.start_afresh))
    await migrate_in_child(settings.database_url)
    logs.startup_log.info(_MADE, database.name)


async def _lists_our_commands(token: str) -> bool:
    async with rest_login(token) as client:
        listed = await app_commands.CommandTree(client).fetch_commands()
    slash = discord.AppCommandType.chat_input
    return {command.name for command in listed if command.type is slash} >= OUR_COMMANDS


def _is_today(day: date | None) -> bool:
    moment = datetime.fromtimestamp(now(), UTC)
    return day in {(moment + timedelta(hours=hours)).date() for hours in _ZONE_HOURS}


def _loss(database: Database, named: date | None) -> str:
    advice = database.path and backups.advice(database.path)
    return " ".join(
        [
            f"This bot has run before, since Discord lists its commands, but {database.name} is",
            "missing or empty. Its wallets, games, histories and breaks are not there, so it has",
            "not started. Point DATABASE_URL at the old database, or restore a backup.",
            advice or 'If a deploy lost it, read "Hosts that wipe the disk" in docs/hosting.md.',
            "To start everyone again from nothing, run croupier migrate, or set",
            f"START_AFRESH={datetime.fromtimestamp(now(), UTC):%Y-%m-%d}.",
            f"It is now {named}, which is not today." if named else "",
        ]
    ).strip()
