"""/daily and /chips"""

from discord import app_commands

from cogs.api.clock import now
from cogs.app.cog import Cog, guarded
from cogs.app.translator import localized
from cogs.interactions.reply import Reply
from cogs.render.components import panel
from cogs.render.markdown import heading, relative, small
from engine.store import wallets
from engine.store.wallets import Movement
from engine.tables.chips import collect_daily
from engine.text.messages import Number, Text, Verbatim, bold, joined, msg, msg_for, plural

_FREE = small(msg("Chips are free, and cannot be bought or cashed out."))
_REASONS = {
    "opening": msg_for("ledger", "Wallet opened"),
    "daily": msg_for("ledger", "Daily chips"),
    "grant": msg_for("ledger", "Granted by a manager"),
    "reset": msg_for("ledger", "Reset by a manager"),
    "bet": msg_for("ledger", "Bet"),
    "double": msg_for("ledger", "Double"),
    "split": msg_for("ledger", "Split"),
    "insurance": msg_for("ledger", "Insurance"),
    "payout": msg_for("ledger", "Payout"),
    "refund": msg_for("ledger", "Refund"),
    "buy-in": msg_for("ledger", "Buy-in"),
    "rebuy": msg_for("ledger", "Rebuy"),
    "hand": msg_for("ledger", "Hold'em hand"),
    "cash-out": msg_for("ledger", "Cash-out"),
    "season": msg_for("ledger", "New season"),
    "last season": msg_for("ledger", "Counted for the last season"),
    "prize": msg_for("ledger", "Tournament prize"),
}


class Chips(Cog):
    @app_commands.command(description=localized(msg("Collect free chips, once a day")))
    @guarded(in_dms=False)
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
    @guarded(in_dms=False)
    async def chips(self, reply: Reply) -> None:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        own = await self.bot.store.read(lambda db: wallets.statement(db, guild_id, user_id, now()))
        lines = [
            heading(msg("Your chips")),
            msg("Balance: **{chips}**", chips=own.balance),
            msg("At stake: **{chips}**", chips=own.at_stake),
        ]
        if own.excluded_until:
            ends = relative(own.excluded_until)
            lines.append(msg("Your break from betting ends {when}.", when=ends))
        movements = joined("\n", *map(_movement_text, own.movements))
        await reply.privately(panel(joined("\n", *lines), movements, footer=_FREE))


def _movement_text(movement: Movement) -> Text:
    reason = _REASONS.get(movement.reason) or Verbatim(movement.reason)
    change: Text = Number(movement.wallet, "+,")
    if movement.reason == "hand":
        change = msg("{change} at the table", change=Number(movement.stake, "+,"))
    elif movement.reason == "pool":
        reason, change = msg("Buy-in of {chips} went to prizes", chips=-movement.stake), Number(0)
    elif movement.reason == "payout" and not movement.wallet:
        reason, change = msg("Stake of {chips} lost", chips=-movement.stake), Number(0)
    return joined(" · ", bold(change), reason, Verbatim(relative(movement.at)))
