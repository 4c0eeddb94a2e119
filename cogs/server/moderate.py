"""/moderate"""

import discord
from discord import app_commands

from cogs.api.clock import now
from cogs.app.cog import IN_SERVERS, Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Layout
from cogs.render.names import member_name
from cogs.server.ledger_sheet import ledger_sheet
from cogs.server.log_sheet import log_sheet
from cogs.server.orders import order_of, subject_of
from cogs.server.page_buttons import ROUTE
from engine.store import moderation_log, wallets
from engine.store.paging import NEWEST
from engine.tables import barring, moderation
from engine.text.amounts import NAMES, short_amount
from engine.text.messages import Number, joined, msg, one_of, plural

_WHO = msg("A member, or the id of someone who has left")
_EXAMPLES = one_of((Number(500), short_amount(2500), NAMES["all"]))


class Moderate(Cog):
    # It has no default permissions: Discord would ask for all of those listed, and either will do.
    moderate = app_commands.Group(
        name="moderate",
        description=localized(msg("Tools for this server's moderators")),
        allowed_contexts=IN_SERVERS,
    )

    async def cog_load(self) -> None:
        self.bot.click_handlers[ROUTE] = self._turn_page

    @moderate.command(description=localized(msg("See where a member's chips came from and went")))
    @describe(member=_WHO)
    @guarded()
    async def ledger(self, reply: Reply, member: discord.User) -> None:
        guild_id = reply.moderated_guild()
        user_id = subject_of(member).user_id
        await reply.privately(await self._ledger(reply, guild_id, user_id, NEWEST))

    @moderate.command(description=localized(msg("Take chips from a member's wallet")))
    @describe(member=_WHO, amount=msg("How many, such as {examples}", examples=_EXAMPLES))
    @guarded()
    async def take(self, reply: Reply, member: discord.User, amount: str) -> None:
        order, who = order_of(reply, reply.moderated_guild()), subject_of(member)
        taken = await self.write(
            reply, lambda db, now: moderation.take(db, order, who, amount, reply.language, now)
        )
        done = plural("Took {count} chip.", "Took {count} chips.", taken.chips)
        holding = msg("{name} now has **{chips}**.", name=member_name(who), chips=taken.balance)
        await reply.privately(
            joined(" ", done, holding, moderation.still_at_tables(taken.at_stake))
        )

    @moderate.command(
        description=localized(msg("Keep a member out of games for chips, and off the leaderboards"))
    )
    @describe(member=_WHO)
    @guarded()
    async def bar(self, reply: Reply, member: discord.User) -> None:
        order, who = order_of(reply, reply.moderated_guild()), subject_of(member)
        await self.write(reply, lambda db, now: barring.bar(db, order, who, now))
        held = await self.bot.store.read(
            lambda db: wallets.statement(db, order.guild_id, who.user_id, now())
        )
        done = msg(
            "{name} is barred from games for chips and from the leaderboards.",
            name=member_name(who),
        )
        playing = plural(
            "They still have {count} chip at stake. They may finish a hand that they are in, and "
            "then leave the table.",
            "They still have {count} chips at stake. They may finish a hand that they are in, and "
            "then leave the table.",
            held.at_stake,
        )
        await reply.privately(joined(" ", done, playing if held.at_stake else None))

    @moderate.command(description=localized(msg("Lift a member's bar")))
    @describe(member=_WHO)
    @guarded()
    async def unbar(self, reply: Reply, member: discord.User) -> None:
        order, who = order_of(reply, reply.moderated_guild()), subject_of(member)
        await self.write(reply, lambda db, now: barring.unbar(db, order, who, now))
        await reply.privately(msg("{name} is no longer barred.", name=member_name(who)))

    @moderate.command(description=localized(msg("See what managers and moderators have done")))
    @guarded()
    async def log(self, reply: Reply) -> None:
        await reply.privately(await self._log(reply.moderated_guild(), NEWEST))

    async def _turn_page(self, reply: Reply, arguments: list[str]) -> None:
        guild_id, number = reply.moderated_guild(), custom_ids.number
        match arguments:
            case ["ledger", user_id, _, start]:
                layout = await self._ledger(reply, guild_id, number(user_id), number(start))
            case ["log", _, start]:
                layout = await self._log(guild_id, number(start))
            case _:
                raise custom_ids.UnknownButton
        await reply.update(layout)

    async def _ledger(self, reply: Reply, guild_id: int, user_id: int, start: int) -> Layout:
        return await self.bot.store.read(
            lambda db: ledger_sheet(db, guild_id, user_id, start, reply.language, now())
        )

    async def _log(self, guild_id: int, start: int) -> Layout:
        page = await self.bot.store.read(lambda db: moderation_log.page(db, guild_id, start))
        return log_sheet(page)
