"""/daily and /chips"""

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.clock import now
from cogs.interactions.reply import Reply
from cogs.render.components import panel
from cogs.render.markdown import relative
from engine.games.guild_settings import DAILY_CHIPS
from engine.store import wallets
from engine.store.wallets import Movement

_FREE = "-# Chips are free, and cannot be bought or cashed out. /daily gives more."
_REASONS = {
    "opening": "Wallet opened",
    "daily": "Daily chips",
    "grant": "Granted by a manager",
    "reset": "Reset by a manager",
    "hand": "Hold'em hand",
}


class Chips(Cog):
    @app_commands.command(description=f"Collect {DAILY_CHIPS} free chips, once a day")
    @guarded(in_dms=False)
    async def daily(self, reply: Reply) -> None:
        guild_id = reply.place.guild_id
        daily = await self.write(
            reply, lambda db, now: wallets.collect_daily(db, guild_id, reply.member, now)
        )
        news = f"**+{DAILY_CHIPS} chips.**" if daily.paid else "You have had today's chips."
        await reply.privately(
            f"{news} Balance: **{daily.balance:,}**.\n"
            f"The next {DAILY_CHIPS} are due at midnight UTC, {relative(daily.next_at)}."
        )

    @app_commands.command(description="Your balance, what is at stake, and your last movements")
    @guarded(in_dms=False)
    async def chips(self, reply: Reply) -> None:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        own = await self.bot.store.read(lambda db: wallets.statement(db, guild_id, user_id, now()))
        lines = [
            "### Your chips",
            f"Balance: **{own.balance:,}**",
            f"At stake: **{own.at_stake:,}**",
        ]
        if own.excluded_until:
            lines.append(f"Your break from betting ends {relative(own.excluded_until)}.")
        movements = "\n".join(map(_movement_text, own.movements))
        await reply.privately(panel("\n".join(lines), movements, footer=_FREE))


def _movement_text(movement: Movement) -> str:
    reason = _REASONS.get(movement.reason, movement.reason.capitalize())
    if movement.reason == "hand":
        change = f"{movement.stake:+,} at the table"
    elif movement.reason == "payout" and not movement.wallet:
        reason, change = f"Stake of {-movement.stake:,} lost", "0"
    else:
        change = f"{movement.wallet:+,}"
    return f"**{change}** · {reason} · {relative(movement.at)}"
