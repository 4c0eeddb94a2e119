"""What a cog is given, and how its commands and buttons are served."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from cogs.kit.client import Croupier
from cogs.kit.reply import Reply, now
from engine.errors import Refused
from engine.store.members import NO_GUILD
from engine.store.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound="Cog")


class Cog(commands.Cog):
    def __init__(self, bot: Croupier) -> None:
        self.bot = bot

    async def write(self, reply: Reply, job: Callable[[Transaction, float], T]) -> T:
        """Run `job(tx, now)` in the lane of the server that `reply` belongs to."""
        return await self.bot.store.write(reply.place.guild_id, lambda tx: job(tx, now()))


def served(
    *, public: bool = False, in_dms: bool = True
) -> Callable[
    [Callable[Concatenate[C, Reply, P], Awaitable[None]]],
    Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]],
]:
    """Pass a command through the door. It gets a Reply in place of the interaction."""

    def decorate(command: Any) -> Any:
        @wraps(command)
        async def serve(cog: Cog, interaction: discord.Interaction, **options: object) -> None:
            async def handle(reply: Reply) -> None:
                if not in_dms and reply.place.guild_id == NO_GUILD:
                    raise Refused("That command works only in a server.")
                await command(cog, reply, **options)

            await cog.bot.door.serve(interaction, handle, public=public)

        return serve if in_dms else discord.app_commands.guild_only(serve)

    return decorate
