"""/privacy"""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands

from cogs.api.request_errors import UNDELIVERED
from cogs.app.cog import Cog, guarded
from cogs.app.translator import localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.records.downloads import Downloads
from cogs.render.components import Button, Layout, panel
from cogs.render.host_details import host_details
from cogs.render.markdown import heading, relative
from engine.games.screen import Style
from engine.store.db.connection import Connection
from engine.store.league_standings import roles_held
from engine.store.privacy_log import Entry, PrivacyLog
from engine.tables import privacy
from engine.tables.privacy import DELETED_WALLET_DAYS
from engine.text.messages import Text, joined, msg, msg_for, plural

log = logging.getLogger(__name__)

# By number of days: the label of the button that picks it, and of the one that confirms it.
_BREAKS = {
    "1": (msg("1 day"), msg("Start a break of 1 day")),
    "7": (msg("1 week"), msg("Start a break of 1 week")),
    "30": (msg("30 days"), msg("Start a break of 30 days")),
    "365": (msg("1 year"), msg("Start a break of 1 year")),
}
_BREAK = joined(
    "\n",
    heading(msg("Take a break from betting")),
    msg(
        "Your staked games are settled as if you had left, and you cannot bet in any server until "
        "the break ends. Practice games stay open. **Nobody can end a break early.**"
    ),
)
_DELETE = joined(
    "\n",
    heading(msg("Delete your data?")),
    msg(
        "You leave your games as if you had walked away. Then your wallets, statistics and history "
        "go, in every server. **This cannot be undone.**"
    ),
    plural(
        "So that deleting is no way to fresh chips, I keep a hash of your id: for {count} day, "
        "during which a deleted wallet reopens empty; until the server's midnight, if you have had "
        "today's /daily; and until any break from betting ends.",
        "So that deleting is no way to fresh chips, I keep a hash of your id: for {count} days, "
        "during which a deleted wallet reopens empty; until the server's midnight, if you have had "
        "today's /daily; and until any break from betting ends.",
        DELETED_WALLET_DAYS,
    ),
    msg(
        "Where /daily takes longer than that to bring what a new wallet holds, the wallet reopens "
        "empty for that long, up to ten years."
    ),
    msg(
        "My host's backups may hold your data for a while. I keep such a hash for a year, to "
        "delete it again if one is restored, and at any open table that you may not rejoin."
    ),
    msg(
        "A moderator's bar stays too, as such a hash. A moderation log keeps its entries, without "
        "your name or id."
    ),
)


class Privacy(Cog):
    async def cog_load(self) -> None:
        self._downloads = Downloads(self.bot.store)
        self._erasing = asyncio.Lock()
        self._log = PrivacyLog(self.bot.settings.data_folder, self.bot.application_id)
        self.bot.click_handlers[custom_ids.PRIVACY] = self._click

    @app_commands.command(
        description=localized(msg("Download or delete your data, or take a break from betting"))
    )
    @guarded()
    async def privacy(self, reply: Reply) -> None:
        await reply.privately(self._menu())

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        back = _button(msg_for("button", "Cancel"), "menu", line=2)
        match arguments:
            case ["open"]:
                return await reply.privately(self._menu())
            case ["menu"]:
                layout = self._menu()
            case ["download"]:
                return await self._downloads.send(reply)
            case ["break"]:
                spans = [
                    _button(span, "break", days, line=at // 2)
                    for at, (days, (span, _)) in enumerate(_BREAKS.items())
                ]
                layout = panel(_BREAK, buttons=[*spans, back])
            case ["break", days] if days in _BREAKS:
                confirm = _button(_BREAKS[days][1], "exclude", days, danger=True)
                layout = panel(_BREAK, buttons=[confirm, back])
            case ["exclude", days] if days in _BREAKS:
                until = await self._exclude(reply, int(days))
                layout = panel(
                    msg("Your break from betting has begun. It ends {when}.", when=relative(until))
                )
            case ["delete"]:
                confirm = _button(msg_for("button", "Delete everything"), "erase", danger=True)
                layout = panel(_DELETE, buttons=[confirm, back])
            case ["erase"]:
                await self._erase(reply)
                layout = panel(msg("Your data has been deleted."))
            case _:
                raise custom_ids.UnknownButton
        return await reply.update(layout)

    def _menu(self) -> Layout:
        stored = plural(
            "I store your Discord id and display name, your games in progress, wallets and their "
            "movements, statistics, and your rounds of the last {count} day.",
            "I store your Discord id and display name, your games in progress, wallets and their "
            "movements, statistics, and your rounds of the last {count} days.",
            self.bot.settings.history_days,
        )
        logged = msg("A server's moderation log names its moderators, and those whom they act on.")
        scope = msg("I cannot read your messages. These buttons cover every server.")
        return panel(
            joined("\n", heading(msg("Your data")), joined(" ", stored, logged, scope)),
            host_details(self.bot.settings),
            buttons=[
                _button(msg_for("button", "Download"), "download"),
                _button(msg_for("button", "Take a break"), "break"),
                _button(msg_for("button", "Delete"), "delete", line=1, danger=True),
            ],
        )

    async def _exclude(self, reply: Reply, days: int) -> float:
        def job(db: Connection, now: float) -> Entry:
            privacy.exclude(db, reply.member.user_id, days, now)
            return privacy.log_entry(db, "exclusion", reply.member.user_id)

        entry = await self.write(reply, job)
        await self._append(entry)
        return entry.until

    async def _erase(self, reply: Reply) -> None:
        def job(db: Connection, now: float) -> Entry | None:
            if privacy.erase_some(db, reply.member.user_id, now):
                return None
            return privacy.log_entry(db, "deletion", reply.member.user_id)

        roles = await self.bot.store.read(lambda db: roles_held(db, reply.member.user_id))
        entry = None
        while entry is None:
            # Queued jobs share a commit, and many of these together would hold up clicks.
            async with self._erasing:
                entry = await self.write(reply, job)
        await self._append(entry)
        for guild_id, role_id in roles:
            await self._take_role(guild_id, reply.member.user_id, role_id)

    async def _take_role(self, guild_id: int, user_id: int, role_id: int) -> None:
        """Nothing now says that they hold it, so no later champion could take it from them."""
        with suppress(*UNDELIVERED):
            guild = self.bot.get_guild(guild_id) or await self.bot.fetch_guild(guild_id)
            member = await guild.fetch_member(user_id)
            await member.remove_roles(discord.Object(role_id), reason="No longer league champion")

    async def _append(self, entry: Entry) -> None:
        """Call only after the commit, or the next start would carry out a deletion that failed."""
        try:
            await asyncio.to_thread(self._log.add, entry)
        except OSError as error:
            log.error(
                "Cannot write to %s, so a restore would undo a member's break or deletion: %s",
                self._log.path,
                error,
            )


def _button(label: Text, *arguments: str, line: int = 0, danger: bool = False) -> Button:
    style = Style.NEGATIVE if danger else Style.PLAIN
    return Button(label, custom_ids.join(custom_ids.PRIVACY, *arguments), style, line)
