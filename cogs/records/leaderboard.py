"""/leaderboard"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

from discord import app_commands

from cogs.app.client import Croupier
from cogs.app.cog import Cog, guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.records.leaderboard_sheet import BOARDS, ROUTE, Sheet, draw_sheet, read_sheet
from cogs.records.membership import Membership
from cogs.render.components import Layout
from engine.store import absences
from engine.store.db.connection import Job
from engine.text.messages import msg

_WAIT_SECONDS = 0.8  # how long a board waits for Discord to say who has left the server
_CORRECT_SECONDS = 10  # how long after that a late answer may still correct the board
_TRUSTED_SECONDS = 5 * 60
_MOST_LOOKUPS = 100  # members for one board
_MOST_CHECKS = 100  # boards at once


class Leaderboard(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._membership = Membership(
            bot, most_lookups=_MOST_LOOKUPS, trusted_seconds=_TRUSTED_SECONDS
        )
        # The newest request that is under way, by server and user.
        self._latest: WeakValueDictionary[tuple[int, int], Reply] = WeakValueDictionary()

    async def cog_load(self) -> None:
        self.bot.click_handlers[ROUTE] = self._turn_page

    @app_commands.command(description=localized(msg("This server's best players")))
    @describe(by=msg("What to rank by; chips unless you choose"), page=msg("The page to open"))
    @app_commands.choices(by=choices({name: board.choice for name, board in BOARDS.items()}))
    @guarded(public="in game channels", needs_server=True)
    async def leaderboard(
        self, reply: Reply, by: str = "chips", page: app_commands.Range[int, 1] = 1
    ) -> None:
        is_private = reply.is_kept_private
        sheet = await self._show(reply, by, page, partial(self.post, reply), is_private=is_private)
        if sheet.why_unranked and not is_private:
            await reply.privately(sheet.why_unranked)

    async def _turn_page(self, reply: Reply, arguments: list[str]) -> None:
        if len(arguments) != 3:
            raise custom_ids.UnknownButton
        by, page, owner = arguments
        # The message shows its owner's rank, so anyone else gets a copy of their own.
        is_own = custom_ids.number(owner) == reply.member.user_id
        send = partial(self.update, reply) if is_own else reply.private_copy
        is_private = not is_own or bool(reply.clicked and reply.clicked.flags.ephemeral)
        await self._show(reply, by, custom_ids.number(page), send, is_private=is_private)

    async def _show(
        self,
        reply: Reply,
        by: str,
        number: int,
        send: Callable[[Layout], Awaitable[None]],
        *,
        is_private: bool,
    ) -> Sheet:
        """`send` is called again, to edit its message, if a slow lookup changes the board."""
        shown = next((name for name in BOARDS if name == by), None)
        if shown is None:
            raise custom_ids.UnknownButton
        store, reader = self.bot.store, (reply.place.guild_id, reply.member.user_id)
        read = partial(read_sheet, member=reply.member, guild_id=reader[0], by=shown, number=number)
        self._latest[reader] = reply
        if await store.read(lambda db: absences.is_absent(db, *reader)):
            await store.write(reader[0], lambda db: absences.clear(db, *reader))
        check = self.bot.jobs.spawn(self._check, *reader, read, key=reply.interaction.id)
        _, unfinished = await asyncio.wait([check], timeout=_WAIT_SECONDS)
        sheet = await store.read(read)
        draw = partial(draw_sheet, shown=shown, reader=reply.member, is_private=is_private)
        await send(draw(sheet))
        if unfinished:
            await asyncio.wait([check], timeout=_CORRECT_SECONDS)
            corrected = await store.read(read)
            # If they have turned the page since, this would turn it back.
            if corrected != sheet and self._latest.get(reader) is reply:
                await send(draw(corrected))
        return sheet

    async def _check(self, guild_id: int, user_id: int, read: Job[Sheet]) -> None:
        if self.bot.jobs.count_running(self._check) <= _MOST_CHECKS:
            await self._membership.check(
                guild_id, lambda db: [other for other in read(db).depends_on if other != user_id]
            )
