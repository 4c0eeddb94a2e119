"""/daily and /chips"""

from discord import app_commands

from cogs.api.clock import now
from cogs.app.cog import Cog, guarded
from cogs.app.translator import localized
from cogs.interactions.error_messages import refusal_text
from cogs.interactions.reply import Reply
from cogs.render.components import panel
from cogs.render.markdown import heading, relative, small
from cogs.render.movements import movement_text
from engine.store import bars, guild_settings, wallets
from engine.tables.chips import collect_daily
from engine.tables.eligibility import BARRED, too_new
from engine.text.messages import Text, joined, msg, plural

_FREE = small(msg("Chips are free, and cannot be bought or cashed out."))


class Chips(Cog):
    @app_commands.command(description=localized(msg("Collect free chips, once a day")))
    @guarded(needs_server=True)
    async def daily(self, reply: Reply) -> None:
        guild_id = reply.place.guild_id
        daily = await self.write(
            reply, lambda db, now: collect_daily(db, guild_id, reply.member, now)
        )
        balance = msg("Balance: **{chips}**.", chips=daily.balance)
        if not daily.chips:
            await reply.privately(joined(" ", msg("This server gives no daily chips."), balance))
            return
        paid = plural("**+{count} chip.**", "**+{count} chips.**", daily.chips)
        news = paid if daily.paid else msg("You have had today's chips.")
        next_due = plural(
            "The next {count} is due at this server's midnight, {when}.",
            "The next {count} are due at this server's midnight, {when}.",
            daily.chips,
            when=relative(daily.next_at),
        )
        await reply.privately(joined("\n", joined(" ", news, balance), next_due))

    @app_commands.command(
        description=localized(msg("Your balance, what is at stake, and your last movements"))
    )
    @guarded(needs_server=True)
    async def chips(self, reply: Reply) -> None:
        guild_id, user_id, read = reply.place.guild_id, reply.member.user_id, self.bot.store.read
        own = await read(lambda db: wallets.statement(db, guild_id, user_id, now()))
        young = too_new(await read(lambda db: guild_settings.load(db, guild_id)), user_id, now())
        if young and not own.movements:  # they have no wallet, and may not open one
            raise young
        lines: list[Text] = [
            heading(msg("Your chips")),
            msg("Balance: **{chips}**", chips=own.balance),
            msg("At stake: **{chips}**", chips=own.at_stake),
        ]
        if own.excluded_until:
            ends = relative(own.excluded_until)
            lines.append(msg("Your break from betting ends {when}.", when=ends))
        if await read(lambda db: bars.is_barred(db, guild_id, user_id)):
            lines.append(BARRED)
        elif young:
            lines.append(refusal_text(young, {}, reply.language))
        movements = joined("\n", *map(movement_text, own.movements))
        await reply.privately(panel(joined("\n", *lines), movements, footer=_FREE))
