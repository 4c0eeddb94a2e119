"""The confirmation that /settings end_season asks for."""

from cogs.app.cog import Cog
from cogs.interactions import custom_ids
from cogs.interactions.checks import managed_guild
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import heading
from engine.games.guild_settings import GuildSettings
from engine.games.screen import Style
from engine.tables import season_end
from engine.text.messages import Text, joined, msg, msg_for, plural

_ROUTE = "season"  # "end" and its number, or "keep"


class SeasonButtons(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._confirm

    async def _confirm(self, reply: Reply, arguments: list[str]) -> None:
        managed_guild(reply)
        match arguments:
            case ["keep"]:
                await reply.update(panel(msg("The season goes on.")))
            case ["end", given]:
                number, place = custom_ids.number(given), reply.place
                await self.write(reply, lambda db, now: season_end.end_now(db, place, number, now))
                self.bot.announcements.expect(reply.interaction)
                ended = msg(
                    "Season {number} has ended. I will name its top ten here, once any games for "
                    "chips that are under way have finished.",
                    number=number,
                )
                await reply.update(panel(ended))
            case _:
                raise custom_ids.UnknownButton


def posting_warning(reply: Reply) -> Text | None:
    """If the bot's own permissions would keep it from naming a top ten in this channel."""
    held = reply.interaction.app_permissions
    may_send = held.send_messages_in_threads if reply.place.parent_id else held.send_messages
    if held.view_channel and may_send:
        return None
    return msg("⚠️ I may not post in this channel, so the top ten may be only in /leaderboard.")


def ask_to_end(number: int, settings: GuildSettings, warning: Text | None) -> Layout:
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
        joined("\n", heading(msg("End season {number}?", number=number)), reset, games, warning),
        buttons=[
            Button(*end, Style.NEGATIVE),
            Button(msg_for("button", "Cancel"), custom_ids.join(_ROUTE, "keep"), line=1),
        ],
    )
