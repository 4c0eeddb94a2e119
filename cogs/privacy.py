"""/privacy"""

import asyncio
import gzip

from discord import app_commands, ui

from cogs.app.cog import Cog, guarded
from cogs.clock import now
from cogs.interactions import custom_ids
from cogs.interactions.rate_limit import RateLimit
from cogs.interactions.reply import Reply
from cogs.render.components import Button, panel
from cogs.render.markdown import relative
from engine.games.screen import Style
from engine.tables import privacy
from engine.tables.privacy import DELETED_WALLET_DAYS
from engine.text.errors import Refused

_ROUTE = "privacy"
_BREAKS = {"1": "1 day", "7": "1 week", "30": "30 days", "365": "1 year"}

_NOTICE = """\
### Your data
I store your Discord id and display name, your games in progress, wallets and their movements, \
statistics, and your rounds of the last {days} days. I cannot read your messages. \
These buttons cover every server."""
_BREAK = """\
### Take a break from betting
Your staked games are settled as if you had left, and you cannot bet in any server until the \
break ends. Practice games stay open. **Nobody can end a break early.**"""
_DELETE = f"""\
### Delete your data?
You leave your games as if you had walked away. Then your wallets, statistics and history go, in \
every server. **This cannot be undone.**
So that deleting is no way to fresh chips, I keep a hash of your id: for {DELETED_WALLET_DAYS} \
days, during which a deleted wallet reopens empty; until midnight UTC, if you have had today's \
/daily; and until any break from betting ends."""


class Privacy(Cog):
    async def cog_load(self) -> None:
        self._downloads = RateLimit(burst=4, interval=10)
        self.bot.routes[_ROUTE] = self._click

    @app_commands.command(description="Download or delete your data, or take a break from betting")
    @guarded()
    async def privacy(self, reply: Reply) -> None:
        await reply.privately(self._menu())

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        user_id, back = reply.member.user_id, _button("Cancel", "menu", line=1)
        match arguments:
            case ["menu"]:
                layout = self._menu()
            case ["download"]:
                return await self._download(reply)
            case ["break"]:
                spans = [_button(span, "break", days) for days, span in _BREAKS.items()]
                layout = panel(_BREAK, buttons=[*spans, back])
            case ["break", days] if days in _BREAKS:
                confirm = _button(f"Start a break of {_BREAKS[days]}", "exclude", days, grave=True)
                layout = panel(_BREAK, buttons=[confirm, back])
            case ["exclude", days] if days in _BREAKS:
                until = await self.write(
                    reply, lambda db, now: privacy.exclude(db, user_id, int(days), now)
                )
                layout = panel(f"Your break from betting has begun. It ends {relative(until)}.")
            case ["delete"]:
                confirm = _button("Delete everything", "erase", grave=True)
                layout = panel(_DELETE, buttons=[confirm, back])
            case ["erase"]:
                await self.write(reply, lambda db, now: privacy.erase(db, user_id, now))
                layout = panel("Your data has been deleted.")
            case _:
                raise custom_ids.UnknownButton
        return await reply.update(layout)

    def _menu(self) -> ui.LayoutView:
        return panel(
            _NOTICE.format(days=self.bot.settings.history_days),
            buttons=[
                _button("Download", "download"),
                _button("Take a break", "break"),
                _button("Delete", "delete", grave=True),
            ],
        )

    async def _download(self, reply: Reply) -> None:
        user_id, limit = reply.member.user_id, reply.interaction.filesize_limit
        guild_id = reply.place.guild_id
        if not self._downloads.allows(user_id):
            raise Refused("You have just had that file. Please wait a little before the next.")
        name = "croupier-data.json"
        data = await self.bot.store.read(lambda db: privacy.export(db, user_id, now(), guild_id))
        if len(data) > limit:
            name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
        if len(data) > limit:
            raise Refused("Your data is too large for Discord to carry. Ask the bot's host for it.")
        await reply.privately("Here is what I store about you.", [(name, data)])


def _button(label: str, *arguments: str, line: int = 0, grave: bool = False) -> Button:
    style = Style.NEGATIVE if grave else Style.PLAIN
    return Button(label, custom_ids.join(_ROUTE, *arguments), style, line)
