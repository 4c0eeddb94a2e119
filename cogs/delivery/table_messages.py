"""Keep each table's message true, and keep track of which version it shows."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from cogs.clock import now
from cogs.interactions.reply import Reply, only
from cogs.render.card_faces import CardFaces
from cogs.render.components import panel
from cogs.render.layout import table_layout
from cogs.request_errors import UNDELIVERED, cause
from engine.store.db.workers import Store
from engine.tables import run_deadline
from engine.tables.table_state import View
from engine.text.errors import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

_REQUEST_SECONDS = 15  # a table's clicks wait while it is painted


class TableMessages:
    def __init__(self, client: discord.Client, store: Store, faces: CardFaces) -> None:
        self._client = client
        self._store = store
        self._faces = faces
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # By table: the version shown and its message, until `flush` has stored them. Losing
        # these in a crash costs one needless repaint each.
        self._shown: dict[int, tuple[int, int | None]] = {}

    def lock(self, table_id: int) -> asyncio.Lock:
        """Held from a move until it is shown, so that one table's edits arrive in order."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    def is_shown(self, view: View) -> bool:
        return view.shown or self._shown.get(view.table_id, (None,))[0] == view.version

    async def flush(self) -> None:
        if shown := dict(self._shown):
            await self._store.write(0, partial(run_deadline.mark_shown, shown=shown))
            self._shown = {t: seen for t, seen in self._shown.items() if shown.get(t) != seen}

    async def post(self, reply: Reply, view: View, *, notify: bool) -> None:
        """Answer a command with the table, and retire its earlier message, if any."""
        earlier = self._message_id(view)
        async with asyncio.timeout(_REQUEST_SECONDS):
            message_id = await reply.post(self._layout(view), _invitee(view) if notify else None)
        seen = self._shown[view.table_id] = view.version, message_id
        # Stored at once: without it, a restart would have to post the table a second time.
        with suppress(Unavailable):  # the member has their answer, and `flush` will try again
            await self._store.write(
                view.guild_id, partial(run_deadline.mark_shown, shown={view.table_id: seen})
            )
        if earlier and earlier != message_id:
            moved = panel("-# This table has moved to a newer message, below.")
            await _if_possible(self._message(view, earlier).edit(view=moved))

    async def update(self, reply: Reply, view: View) -> None:
        """Answer a click with the table. The clicked message is the table's from now on."""
        clicked = reply.interaction.message
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                await reply.update(self._layout(view))
            self._shown[view.table_id] = view.version, clicked.id if clicked else view.message_id
        finally:
            await self.remove_reminder(view)

    async def repaint(self, view: View) -> None:
        """Show the table with no interaction to answer. If this fails, it is woken again."""
        message_id, layout = self._message_id(view), self._layout(view)
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                if message_id:
                    message = self._message(view, message_id)
                    await message.edit(view=layout, allowed_mentions=only(None))
                else:
                    posted = self._channel(view).send(
                        view=layout, allowed_mentions=only(_invitee(view))
                    )
                    message_id = (await posted).id
        except UNDELIVERED as error:
            log.warning("Could not show table %d: %s", view.table_id, cause(error))
            if not _is_lasting(error):
                return
            if view.buttons:  # a closed table has none, so no click will come to show it
                stop = partial(
                    run_deadline.stop_repainting, table_id=view.table_id, version=view.version
                )
                await self._store.write(view.guild_id, stop)
                return
        self._shown[view.table_id] = view.version, message_id

    async def remind(self, view: View, user_id: int) -> None:
        """An edit notifies nobody, so an idle player gets a message of their own."""
        text = f"<@{user_id}>, the table is waiting for you."
        if message_id := self._message_id(view):
            text += f" {self._message(view, message_id).jump_url}"
        sent = await _if_possible(self._channel(view).send(text, allowed_mentions=only(user_id)))
        if sent:
            keep = partial(
                run_deadline.keep_reminder, table_id=view.table_id, message_id=sent.id, now=now()
            )
            if not await self._store.write(view.guild_id, keep):
                await _if_possible(sent.delete())

    async def remove_reminder(self, view: View) -> None:
        if view.spent_reminder_id:
            await _if_possible(self._message(view, view.spent_reminder_id).delete())

    def _layout(self, view: View) -> discord.ui.LayoutView:
        return table_layout(view, self._faces.text)

    def _message_id(self, view: View) -> int | None:
        return self._shown.get(view.table_id, (None, None))[1] or view.message_id

    def _channel(self, view: View) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(view.channel_id, guild_id=view.guild_id or None)

    def _message(self, view: View, message_id: int) -> discord.PartialMessage:
        return self._channel(view).get_partial_message(message_id)


async def _if_possible(request: Awaitable[T]) -> T | None:
    """Make a request that the game can do without."""
    with suppress(*UNDELIVERED):
        async with asyncio.timeout(_REQUEST_SECONDS):
            return await request
    return None


def _invitee(view: View) -> int | None:
    invites = view.screen.invites
    return None if invites is None else view.members[invites].user_id


def _is_lasting(error: Exception) -> bool:
    """The message, the channel or the permission is gone. Asking again would risk a ban."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429
