"""/settings"""

from collections.abc import Callable

import discord
from discord import app_commands, ui
from discord.app_commands import Range

from cogs.app.cog import IN_SERVERS, Cog, guarded
from cogs.game_command import game_choices
from cogs.interactions.reply import Reply, member_of
from cogs.render.components import panel
from cogs.render.markdown import channel_list, name_text
from engine.games.guild_settings import (
    LARGEST_STAKE,
    LEAST_BET,
    LEAST_BUYIN,
    OPENING_CHIPS,
    GuildSettings,
)
from engine.games.registry import GAMES
from engine.store import guild_settings, wallets
from engine.store.db.connection import Connection
from engine.store.members import NO_GUILD
from engine.text.amounts import read_amount
from engine.text.errors import Refused

_MOST_CHANNELS = 50


class _ChannelId(app_commands.Transformer):
    """Offers only the places where a command can be typed, or a thread begun."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "voice", "forum", "public_thread", "private_thread")
        return [getattr(discord.ChannelType, kind) for kind in kinds]

    async def transform(
        self, interaction: discord.Interaction, value: discord.abc.Snowflake
    ) -> int:
        return value.id


class ServerSettings(Cog):
    settings = app_commands.Group(
        name="settings",
        description="This server's house rules",
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=IN_SERVERS,
    )

    @settings.command(description="Show this server's settings")
    @guarded()
    async def show(self, reply: Reply) -> None:
        guild_id = _managed_guild(reply)
        settings = await self.bot.store.read(lambda db: guild_settings.load(db, guild_id))
        await reply.privately(
            _describe(settings, "/settings change and /settings channels alter these.")
        )

    @settings.command(description="Change settings. No hand in progress is altered")
    @app_commands.describe(
        blackjack="What /blackjack deals when no rules are chosen",
        poker="What /poker deals when no game is chosen",
        chips="Whether members may play for chips",
        min_bet="The least Casino bet",
        max_bet="The largest Casino bet",
        max_buyin="The largest Hold'em buy-in",
        hits_soft_17="Whether the Casino dealer hits a soft 17",
        turn_seconds="How long a turn lasts at a shared table",
        hints="Whether Hint and Review are offered",
    )
    @app_commands.choices(blackjack=game_choices("blackjack"), poker=game_choices("poker"))
    @guarded()
    async def change(
        self,
        reply: Reply,
        blackjack: str | None = None,
        poker: str | None = None,
        chips: bool | None = None,
        min_bet: Range[int, LEAST_BET, LARGEST_STAKE] | None = None,
        max_bet: Range[int, LEAST_BET, LARGEST_STAKE] | None = None,
        max_buyin: Range[int, LEAST_BUYIN, LARGEST_STAKE] | None = None,
        hits_soft_17: bool | None = None,
        turn_seconds: Range[int, 15, 600] | None = None,
        hints: bool | None = None,
    ) -> None:
        changes = dict(iter(reply.interaction.namespace))  # each option given names a setting
        if not changes:
            raise Refused("Pick at least one option to change. /settings show lists them all.")
        await self._save(reply, lambda settings: changes)

    @settings.command(description="Choose the channels where games may start")
    @app_commands.describe(
        add="Let games start here, and in its threads. The first one added shuts out the rest",
        remove="Take a channel off the list",
        anywhere="Clear the list, so that games may start anywhere",
    )
    @guarded()
    async def channels(
        self,
        reply: Reply,
        add: app_commands.Transform[int, _ChannelId] | None = None,
        remove: app_commands.Transform[int, _ChannelId] | None = None,
        anywhere: bool = False,
    ) -> None:
        if not (add or remove or anywhere):
            raise Refused("Pick a channel to add or remove, or choose anywhere.")

        def changes(settings: GuildSettings) -> dict[str, object]:
            if remove and remove not in settings.channels:
                raise Refused(f"<#{remove}> is not on the list. Add the channels for games.")
            listed = [*(() if anywhere else settings.channels), *([add] if add else [])]
            channels = tuple(c for c in dict.fromkeys(listed) if c != remove)
            if len(channels) > _MOST_CHANNELS:
                raise Refused(f"The list holds at most {_MOST_CHANNELS} channels.")
            return {"channels": channels}

        await self._save(reply, changes)

    @settings.command(description="Give a member chips")
    @app_commands.describe(member="Who gets them", amount="How many, such as 500 or 2.5k")
    @guarded()
    async def grant(self, reply: Reply, member: discord.Member, amount: str) -> None:
        chips = read_amount(amount, what="A grant", low=1, high=LARGEST_STAKE, holding=None)
        await self._adjust(reply, member, chips)

    @settings.command(description=f"Put a member's wallet back to {OPENING_CHIPS:,} chips")
    @app_commands.describe(member="Whose wallet. Chips that are at a table stay there")
    @guarded()
    async def reset(self, reply: Reply, member: discord.Member) -> None:
        await self._adjust(reply, member, None)

    async def _save(
        self, reply: Reply, changes: Callable[[GuildSettings], dict[str, object]]
    ) -> None:
        guild_id = _managed_guild(reply)

        def save(db: Connection, now: float) -> GuildSettings:
            return guild_settings.change(db, guild_id, **changes(guild_settings.load(db, guild_id)))

        settings = await self.write(reply, save)
        await reply.privately(_describe(settings, "Saved. Hands in progress keep their rules."))

    async def _adjust(self, reply: Reply, user: discord.Member, grant: int | None) -> None:
        guild_id, member, command_id = _managed_guild(reply), member_of(user), reply.interaction.id
        if user.bot:
            raise Refused("Bots have no wallets.")
        balance = await self.write(
            reply, lambda db, now: wallets.adjust(db, guild_id, member, grant, command_id, now)
        )
        done = "Reset" if grant is None else f"Granted {grant:,} chips"
        await reply.privately(f"{done}. {name_text(member.name)} now has **{balance:,}**.")


def _managed_guild(reply: Reply) -> int:
    # A server can open the command to anyone, so Discord's own check is not enough.
    permissions = reply.interaction.permissions
    if reply.place.guild_id == NO_GUILD or not (
        permissions.manage_guild or permissions.administrator
    ):
        raise Refused("Only members with Manage Server can use /settings, in their server.")
    return reply.place.guild_id


def _describe(settings: GuildSettings, note: str) -> ui.LayoutView:
    shown = {
        "/blackjack deals": GAMES[settings.blackjack].title,
        "/poker deals": GAMES[settings.poker].title,
        "Chips": "on" if settings.chips else "off",
        "Casino bets": f"{settings.min_bet:,} to {settings.max_bet:,}",
        "Hold'em buy-ins": f"{LEAST_BUYIN:,} to {settings.max_buyin:,}",
        "On soft 17 the dealer": "hits" if settings.hits_soft_17 else "stands",
        "Turn clock": f"{settings.turn_seconds} seconds",
        "Hints": "on" if settings.hints else "off",
        "Games may start in": channel_list(settings.channels) or "any channel",
    }
    lines = "\n".join(f"{name}: **{value}**" for name, value in shown.items())
    return panel("### House rules", lines, note)
