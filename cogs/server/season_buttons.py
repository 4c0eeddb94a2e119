"""The confirmation that /settings end_season asks for."""

from cogs.app.cog import Cog
from cogs.interactions import custom_ids
from cogs.interactions.posting_permissions import cannot_post
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import heading
from cogs.server.orders import order_of
from engine.games.guild_settings import GuildSettings
from engine.games.screen import Style
from engine.store import moderation_log, seats
from engine.store.db.connection import Connection
from engine.tables import season_end
from engine.text.messages import joined, msg, msg_for, plural

_ROUTE = "season"  # takes "end" and the season's number, or "keep"

NO_TOP_TEN = msg("I could not name the season's top ten here, so nothing has changed.")


class SeasonButtons(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._confirm

    async def _confirm(self, reply: Reply, arguments: list[str]) -> None:
        order = order_of(reply, reply.managed_guild())
        match arguments:
            case ["keep"]:
                await reply.update(panel(msg("The season goes on.")))
            case ["end", given]:
                number = custom_ids.number(given)

                def end(db: Connection, now: float) -> None:
                    season_end.end_now(db, reply.place, number, now)
                    require_top_ten_nameable(db, reply, number)
                    moderation_log.add(db, order, "end season", now, number=number)

                await self.write(reply, end)
                self.bot.outbox.expect_announcement(reply)
                ended = msg(
                    "Season {number} has ended. I will name its top ten here, once any games for "
                    "chips that are under way have finished.",
                    number=number,
                )
                await reply.update(panel(ended))
            case _:
                raise custom_ids.UnknownButton


def require_top_ten_nameable(db: Connection, reply: Reply, number: int) -> None:
    """The click's token can post the top ten, but may expire if staked games must finish first."""
    if not reply.place.bot_can_post and seats.tables_with_stakes(db, reply.place.guild_id, number):
        raise cannot_post(reply.interaction, NO_TOP_TEN)


def ask_to_end(number: int, settings: GuildSettings) -> Layout:
    reset = plural(
        "Every member's rank and record are kept, and every wallet goes back to {count} chip.",
        "Every member's rank and record are kept, and every wallet goes back to {count} chips.",
        settings.opening_chips,
    )
    games = msg(
        "Hands and tournaments under way are played out, and count for this season. Other tables "
        "for chips close. **This cannot be undone.**"
    )
    end = msg_for("button", "End the season"), custom_ids.join(_ROUTE, "end", number)
    return panel(
        joined("\n", heading(msg("End season {number}?", number=number)), reset, games),
        buttons=[
            Button(*end, Style.NEGATIVE),
            Button(msg_for("button", "Cancel"), custom_ids.join(_ROUTE, "keep"), line=1),
        ],
    )
