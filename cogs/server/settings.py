"""/settings"""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.app.cog import IN_SERVERS, Cog, guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions.posting_permissions import cannot_post
from cogs.interactions.reply import Reply
from cogs.play.game_command import game_choices
from cogs.render.markdown import channel_list, relative
from cogs.render.names import member_name
from cogs.render.settings_summary import SEASONS, summary
from cogs.server.orders import order_of, subject_of
from cogs.server.season_buttons import NO_TOP_TEN, ask_to_end, require_top_ten_nameable
from cogs.server.time_zones import suggest_zones
from engine.games.guild_settings import (
    LARGEST_STAKE,
    LEAST_BET,
    LEAST_BUYIN,
    LONGEST_TURN,
    SHORTEST_TURN,
    GuildSettings,
)
from engine.store import guild_settings
from engine.store.db.connection import Connection
from engine.structs import replace
from engine.tables import season_end
from engine.tables.moderation import adjust_wallet, require_wallet
from engine.tables.server_settings import change_settings
from engine.text.amounts import read_amount, short_amount
from engine.text.errors import Refused
from engine.text.languages import spoken
from engine.text.messages import Number, Text, Verbatim, joined, msg, msg_for, one_of, plural
from engine.text.zones import read_zone

_MOST_CHANNELS = 50
_MOST_ACCOUNT_DAYS = 3650
_GRANTS = plural(
    "A grant can be 1 to {count} chip.", "A grant can be 1 to {count} chips.", LARGEST_STAKE
)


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
        description=localized(msg("This server's house rules")),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=IN_SERVERS,
    )

    @settings.command(description=localized(msg("Show this server's settings")))
    @guarded()
    async def show(self, reply: Reply) -> None:
        guild_id = reply.managed_guild()
        settings = await self.bot.store.read(lambda db: guild_settings.load(db, guild_id))
        await reply.privately(
            summary(settings, msg("/settings change and /settings channels alter these."))
        )

    @settings.command(description=localized(msg("Change settings. No hand in progress is altered")))
    @describe(
        blackjack=msg("What /blackjack deals when no rules are chosen"),
        poker=msg("What /poker deals when no game is chosen"),
        chips=msg("Whether members may play for chips"),
        min_bet=msg("The least Casino bet"),
        max_bet=msg("The largest Casino bet"),
        max_buyin=msg("The largest poker buy-in"),
        hits_soft_17=msg("Whether the Casino dealer hits a soft 17"),
        turn_seconds=msg("How long a turn lasts at a shared table"),
        hints=msg("Whether Hint and Review are offered"),
        language=msg("The language of public messages. Private ones follow each member's own"),
        timezone=msg("Where the day, week and month turn, and typed times are read. Type a city"),
        opening_chips=msg("What a wallet opens with, and goes back to when a season ends"),
        daily_chips=msg("What /daily gives"),
        min_account_days=msg("How many days old an account must be to have chips; 0 for any"),
        seasons=msg(
            "Whether wallets start afresh. A monthly season's top ten are named in this channel"
        ),
    )
    @app_commands.choices(
        blackjack=game_choices("blackjack"),
        poker=game_choices("poker"),
        language=choices({locale: Verbatim(each.name) for locale, each in spoken().items()}),
        seasons=choices(SEASONS),
    )
    @app_commands.autocomplete(timezone=suggest_zones)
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
        turn_seconds: Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
        hints: bool | None = None,
        language: str | None = None,
        timezone: str | None = None,
        opening_chips: Range[int, 0, LARGEST_STAKE] | None = None,
        daily_chips: Range[int, 0, LARGEST_STAKE] | None = None,
        min_account_days: Range[int, 0, _MOST_ACCOUNT_DAYS] | None = None,
        seasons: str | None = None,
    ) -> None:
        changes = dict(iter(reply.interaction.namespace))  # each option given names a setting
        if not changes:
            raise Refused(msg("Pick at least one option to change. /settings show lists them all."))
        if timezone is not None:
            changes["timezone"] = read_zone(timezone)
        await self._save(reply, lambda old: replace(old, **changes), schedule="seasons" in changes)

    @settings.command(description=localized(msg("Choose the channels where games may start")))
    @describe(
        add=msg("Let games start here, and in its threads. The first one added shuts out the rest"),
        remove=msg("Take a channel off the list"),
        anywhere=msg("Clear the list, so that games may start anywhere"),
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
            raise Refused(msg("Pick a channel to add or remove, or choose anywhere."))

        def change(settings: GuildSettings) -> GuildSettings:
            if remove and remove not in settings.channels:
                raise Refused(
                    msg(
                        "{channel} is not on the list. Add the channels for games.",
                        channel=channel_list((remove,)),
                    )
                )
            listed = [*(() if anywhere else settings.channels), *([add] if add else [])]
            channels = tuple(c for c in dict.fromkeys(listed) if c != remove)
            if len(channels) > _MOST_CHANNELS:
                raise Refused(
                    plural(
                        "The list holds at most {count} channel.",
                        "The list holds at most {count} channels.",
                        _MOST_CHANNELS,
                    )
                )
            return replace(settings, channels=channels)

        await self._save(reply, change)

    @settings.command(description=localized(msg("Give a member chips")))
    @describe(
        member=msg("Who gets them"),
        amount=msg(
            "How many, such as {examples}", examples=one_of((Number(500), short_amount(2500)))
        ),
    )
    @guarded()
    async def grant(self, reply: Reply, member: discord.User, amount: str) -> None:
        chips = read_amount(
            amount, reply.language, low=1, high=LARGEST_STAKE, holding=None, allowed=_GRANTS
        )
        await self._adjust(reply, member, chips)

    @settings.command(
        description=localized(msg("Put a member's wallet back to the opening amount"))
    )
    @describe(member=msg("Whose wallet. Chips that are at a table stay there"))
    @guarded()
    async def reset(self, reply: Reply, member: discord.User) -> None:
        await self._adjust(reply, member, None)

    @settings.command(
        description=localized(msg("End the season: rank everyone, and start every wallet afresh"))
    )
    @guarded()
    async def end_season(self, reply: Reply) -> None:
        guild_id, read = reply.managed_guild(), self.bot.store.read
        number = await read(lambda db: season_end.endable(db, guild_id))
        settings = await read(lambda db: guild_settings.load(db, guild_id))
        await read(lambda db: require_top_ten_nameable(db, reply, number))
        await reply.privately(ask_to_end(number, settings))

    async def _save(
        self, reply: Reply, change: Callable[[GuildSettings], GuildSettings], schedule: bool = False
    ) -> None:
        order = order_of(reply, reply.managed_guild())

        def save(db: Connection, now: float) -> tuple[GuildSettings, Text | None]:
            settings = change_settings(db, order, change, now)
            if schedule and (ends := season_end.schedule(db, reply.place, now)):
                if not reply.place.bot_can_post:
                    raise cannot_post(reply.interaction, NO_TOP_TEN)
                return settings, msg("The season ends {when}.", when=relative(ends))
            return settings, None

        settings, note = await self.write(reply, save)
        saved = msg("Saved. Hands in progress keep their rules.")
        await reply.privately(summary(settings, joined("\n", saved, note)))

    async def _adjust(
        self, reply: Reply, user: discord.User | discord.Member, grant: int | None
    ) -> None:
        order, member = order_of(reply, reply.managed_guild()), subject_of(user)

        def adjust(db: Connection, now: float) -> int:
            if not isinstance(user, discord.Member):  # no wallet is opened for a stranger
                require_wallet(db, order.guild_id, member.user_id)
            return adjust_wallet(db, order, member, grant, now)

        balance = await self.write(reply, adjust)
        if grant is None:
            done = msg_for("a wallet", "Reset.")
        else:
            done = plural("Granted {count} chip.", "Granted {count} chips.", grant)
        holding = msg("{name} now has **{chips}**.", name=member_name(member), chips=balance)
        await reply.privately(joined(" ", done, holding))
