"""What a cog is given, and how its commands are guarded."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.api.clock import now
from cogs.app.client import Croupier
from cogs.delivery.add_chart import add_chart
from cogs.interactions.reply import ORIGINAL, Reply
from cogs.render.components import Layout
from cogs.render.markdown import with_faces
from engine.coach.advice import advise
from engine.games.guild_settings import GuildSettings
from engine.games.questions import Question
from engine.games.screen import Chart
from engine.store import guild_settings
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.tables.server_settings import allows_games
from engine.text.errors import Refused
from engine.text.messages import Text, Verbatim, msg

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound="Cog")

# `guild_only` is not enough: it leaves the DM context unset, and the bot's default allows DMs.
IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)


class Cog(commands.Cog):
    def __init__(self, bot: Croupier) -> None:
        self.bot = bot

    async def write(self, reply: Reply, job: Callable[[Connection, float], T]) -> T:
        """Run `job(db, now)` on the worker of the server that `reply` belongs to."""
        return await self.bot.turns.write(reply.place.guild_id, lambda db: job(db, now()))

    async def read_due(self, query: Callable[[Connection, int, int, float], list[T]]) -> list[T]:
        """What `query(db, shard_id, shard_count, now)` finds for this process's online shards."""
        shards, count, moment = list(self.bot.gateway.online_since), self.bot.total_shards, now()
        return await self.bot.store.read(
            lambda db: [row for shard_id in shards for row in query(db, shard_id, count, moment)]
        )

    async def post(self, reply: Reply, layout: Layout) -> None:
        """Answer a command in public, or in private outside the channels for games.

        A second call edits the first one's message.
        """
        settings = await self._choose_audience(reply)
        if reply.is_kept_private:
            await reply.private_copy(layout)
        else:
            await reply.post(layout.draw(reply.public_language(settings)))

    async def post_with_chart(self, reply: Reply, layout: Layout, chart: Chart | None) -> None:
        """Like `post`. The chart is added once it is drawn, if a file can be sent."""
        settings = await self._choose_audience(reply)
        private = reply.is_kept_private
        language = reply.language if private else reply.public_language(settings)
        message = layout.draw(language)
        message_id, is_original = await (reply.post_privately if private else reply.post)(message)
        if chart and reply.can_attach and self.bot.chart_limit.allows(reply.member.user_id):
            token = self.bot.outbox.token(reply.interaction).for_followup(private=private)
            target = ORIGINAL if is_original else message_id
            await add_chart(token, target, message, chart, language)

    async def update(self, reply: Reply, layout: Layout) -> None:
        """Redraw the message that was clicked, be it public or private."""
        if reply.clicked and reply.clicked.flags.ephemeral:
            await reply.update(layout)
        else:
            await reply.edit(layout.draw(reply.public_language(await self._settings(reply))))

    async def _choose_audience(self, reply: Reply) -> GuildSettings:
        settings = await self._settings(reply)
        if not allows_games(settings, reply.place):
            reply.keep_private()
        return settings

    async def _settings(self, reply: Reply) -> GuildSettings:
        try:
            load = partial(guild_settings.load, guild_id=reply.place.guild_id)
            return await self.bot.store.read(load)
        except Unavailable:  # so that /compare works while the database is down
            return GuildSettings()

    async def advice(self, reply: Reply, question: Question) -> Text:
        advice = await self.bot.coach.run(
            reply.member.user_id, partial(advise, question, reply.language)
        )
        return Verbatim(with_faces(advice, self.bot.faces.text))


def guarded(
    *,
    public: bool | Literal["in game channels"] = False,
    in_dms: bool = True,
    needs_server: bool = False,
) -> Callable[
    [Callable[Concatenate[C, Reply, P], Awaitable[None]]],
    Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]],
]:
    """Pass a command through the InteractionGuard. It gets a Reply in place of the interaction.

    One that answers with `Cog.post` is public "in game channels". Elsewhere it is deferred
    privately, so that the channel does not even see the bot thinking.

    `in_dms` is about the DM with the bot. `needs_server` asks for a server that has the bot.
    """

    def decorate(command: Any) -> Any:
        @wraps(command)
        async def callback(cog: Cog, interaction: discord.Interaction, **options: object) -> None:
            async def handle(reply: Reply) -> None:
                if needs_server:
                    reply.require_server()
                if not in_dms and reply.place.is_private:
                    raise Refused(msg("That command needs other people. Use a server or a group."))
                if public == "in game channels":
                    await cog._choose_audience(reply)
                await command(cog, reply, **options)

            await cog.bot.guard.run(interaction, handle, public=bool(public))

        return app_commands.allowed_contexts(
            guilds=True, dms=in_dms and not needs_server, private_channels=not needs_server
        )(callback)

    return decorate
