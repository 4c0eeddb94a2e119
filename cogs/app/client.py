"""The Discord client: what the cogs share, and the one listener for buttons and modals."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from cogs.api.clock import now
from cogs.api.http_trace import http_trace
from cogs.app import user_install
from cogs.app.coach_worker import CoachWorker
from cogs.app.gateway import Gateway
from cogs.app.jobs import Jobs
from cogs.app.logins import Logins
from cogs.app.logs import startup_log
from cogs.app.translator import Translator
from cogs.delivery.table_messages import TableMessages
from cogs.interactions import raw_event
from cogs.interactions.custom_ids import UnknownButton
from cogs.interactions.guard import InteractionGuard
from cogs.interactions.outages import Outages
from cogs.interactions.rate_limit import RateLimit
from cogs.interactions.reply import Reply
from engine.settings import Settings
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.tables.computer_turns import ComputerTurns
from engine.text.errors import Refused
from engine.text.messages import msg

log = logging.getLogger(__name__)

# Takes a click and the arguments in its custom id.
ClickHandler = Callable[[Reply, list[str]], Awaitable[None]]

CogMakers = Sequence[Callable[["Croupier"], commands.Cog]]

# Commands and clicks need no permission. These are for edits after an interaction's token expires.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_CLICKS = {discord.InteractionType.component, discord.InteractionType.modal_submit}
_GRACE_SECONDS = 5
_LAST_EDITS_SECONDS = 1
_MOST_CONNECTIONS = 600  # the outbox has 300 more, and many systems allow only 1,024 open files


class Croupier(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, store: Store, messages: TableMessages, cogs: CogMakers
    ) -> None:
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids and list(settings.shard_ids),
        }
        self.gateway = Gateway(self)
        trace = http_trace()
        trace.on_request_start.append(self.gateway.pace)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            enable_debug_events=True,  # raw_event.py listens to the raw frames
            connector=aiohttp.TCPConnector(limit=_MOST_CONNECTIONS),
            http_trace=trace,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        self.add_listener(raw_event.on_socket_raw_receive)
        self.settings = settings
        self.store = store
        self.outages = Outages()
        self.guard = InteractionGuard(self.outages)
        self.coach = CoachWorker()
        self.chart_limit = RateLimit(burst=8, interval=2)  # drawing one costs many clicks
        self.turns = ComputerTurns(store)
        self.table_messages, self.faces, self.outbox = messages, messages.faces, messages.outbox
        self.click_handlers: dict[str, ClickHandler] = {}  # by a custom id's first part
        self.jobs = Jobs()
        self.logins = Logins(self)
        self._cog_makers = cogs
        self.tree.error(self._on_command_error)

    @property
    def total_shards(self) -> int:
        """Across all processes. It is 1 until Discord has said how many to use."""
        return self.shard_count or 1

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.total_shards

    def playable_since(self, table_id: int, guild_id: int) -> float:
        """When the last outage ended that kept this table's players from moving."""
        online_since = self.gateway.online_since.get(self.shard_of(guild_id), now())
        return max(online_since, self.outages.latest(table_id, guild_id))

    async def setup_hook(self) -> None:
        self.outbox.transport.client = self
        await self.tree.set_translator(Translator())
        for make in self._cog_makers:
            await self.add_cog(make(self))
        self.jobs.start()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self.gateway.note_reached()
        await super().before_identify_hook(shard_id, initial=initial)
        await self.logins.take()

    async def close(self) -> None:
        self.jobs.stop()  # first, so that no clock runs out while clicks are being refused
        self.gateway.online_since.clear()
        self.logins.close()
        await self.guard.close(_GRACE_SECONDS)
        self.table_messages.stop_watchers()
        await self.outbox.drain(_LAST_EDITS_SECONDS)
        await super().close()
        self.coach.close()
        self.turns.close()
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_GRACE_SECONDS):
                await self.table_messages.flush()

    async def on_ready(self) -> None:
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        startup_log.info("Connected as %s. Invite it to a server with %s", self.user, link)
        startup_log.info("%s", user_install.log_line(self))

    async def on_shard_connect(self, shard_id: int) -> None:
        self.gateway.note_online(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.gateway.online_since.pop(shard_id, None)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.outages.note_server(guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS:
            await self.guard.run(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        data: Any = reply.interaction.data
        route, *arguments = data["custom_id"].split(":")
        if route not in self.click_handlers:
            raise UnknownButton
        await self.click_handlers[route](reply, arguments)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Reached only if discord.py could not call a command: the guard deals with the rest."""

        async def fail(reply: Reply) -> None:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            log.warning("Could not run a command: %s", error)
            raise Refused(msg("I don't know that command in that form. /help lists what I can do."))

        await self.guard.run(interaction, fail)
