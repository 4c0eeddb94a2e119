"""Keep each table's message up to date, and track which version it shows."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from cogs.clock import now
from cogs.delivery.draw_table import draw_table
from cogs.interactions.reply import Reply, mention_only
from cogs.render.card_faces import CardFaces
from cogs.render.components import panel
from cogs.render.markdown import mention, small
from cogs.request_errors import UNDELIVERED, cause
from engine.store import wake_times
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.tables.run_deadline import keep_reminder
from engine.tables.table_state import TableState
from engine.text.languages import ENGLISH, Language, language_for
from engine.text.messages import msg

log = logging.getLogger(__name__)

T = TypeVar("T")

_BACK = msg("You already have a game in this channel, so here it is again.")
_MOVED = panel(small(msg("This table has moved to a newer message, below.")))
_REQUEST_SECONDS = 15  # a table's clicks wait while it is redrawn


class TableMessages:
    def __init__(self, client: discord.Client, store: Store, faces: CardFaces) -> None:
        self._client = client
        self._store = store
        self._faces = faces
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # By table: the version shown and its message, until `flush` has stored them. Losing
        # these in a crash costs one needless redraw each.
        self._shown: dict[int, tuple[int, int | None]] = {}

    def lock(self, table_id: int) -> asyncio.Lock:
        """Held from a move until it is shown, so that one table's edits arrive in order."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    def is_shown(self, table: TableState) -> bool:
        return table.shown or self._shown.get(table.table_id, (None,))[0] == table.version

    async def flush(self) -> None:
        if shown := dict(self._shown):
            await self._store.write(0, partial(wake_times.mark_shown, shown=shown))
            self._shown = {t: seen for t, seen in self._shown.items() if shown.get(t) != seen}

    async def post(self, reply: Reply, table: TableState, *, brought_back: bool) -> None:
        """Answer a command with the table, and retire its earlier message, if any."""
        earlier, language = self._message_id(table), reply.public_language
        drawn = draw_table(table, language, self._faces.text, _BACK if brought_back else None)
        await _let_others_draw()
        async with asyncio.timeout(_REQUEST_SECONDS):
            message_id = await reply.post_view(drawn.view, None if brought_back else drawn.invitee)
        seen = self._shown[table.table_id] = table.version, message_id
        # Stored at once: without it, a restart would have to post the table a second time.
        with suppress(Unavailable):  # the member has their answer, and `flush` will try again
            await self._store.write(
                table.guild_id, partial(wake_times.mark_shown, shown={table.table_id: seen})
            )
        if earlier and earlier != message_id:
            await _if_possible(self._message(table, earlier).edit(view=_MOVED.draw(language)))

    async def update(self, reply: Reply, table: TableState) -> None:
        """Answer a click with the table. The clicked message is the table's from now on."""
        clicked = reply.interaction.message
        try:
            drawn = draw_table(table, reply.public_language, self._faces.text)
            await _let_others_draw()
            async with asyncio.timeout(_REQUEST_SECONDS):
                await reply.update_view(drawn.view)
            self._shown[table.table_id] = table.version, clicked.id if clicked else table.message_id
        finally:
            await self.delete_reminder(table)

    async def redraw(self, table: TableState) -> None:
        """Show the table with no interaction to answer. If this fails, it is woken again."""
        message_id = self._message_id(table)
        view, invitee = draw_table(table, self._language(table), self._faces.text)
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                if message_id:
                    message = self._message(table, message_id)
                    await message.edit(view=view, allowed_mentions=mention_only(None))
                else:
                    posted = self._channel(table).send(
                        view=view, allowed_mentions=mention_only(invitee)
                    )
                    message_id = (await posted).id
        except UNDELIVERED as error:
            log.warning("Could not show table %d: %s", table.table_id, cause(error))
            if not _is_lasting(error):
                return
            if not table.closed:  # a closed table has no buttons, so no click will show it
                stop = partial(
                    wake_times.stop_redrawing, table_id=table.table_id, version=table.version
                )
                await self._store.write(table.guild_id, stop)
                return
        self._shown[table.table_id] = table.version, message_id

    async def remind(self, table: TableState, user_id: int) -> None:
        """An edit notifies nobody, so an idle player gets a message of their own."""
        reminder = msg("{name}, the table is waiting for you.", name=mention(user_id))
        text = self._language(table).render(reminder)
        if message_id := self._message_id(table):
            text += f" {self._message(table, message_id).jump_url}"
        sent = await _if_possible(
            self._channel(table).send(text, allowed_mentions=mention_only(user_id))
        )
        if sent:
            keep = partial(keep_reminder, table_id=table.table_id, message_id=sent.id, now=now())
            if not await self._store.write(table.guild_id, keep):
                await _if_possible(sent.delete())

    async def delete_reminder(self, table: TableState) -> None:
        if table.stale_reminder_id:
            await _if_possible(self._message(table, table.stale_reminder_id).delete())

    def _language(self, table: TableState) -> Language:
        guild = self._client.get_guild(table.guild_id)
        return language_for(guild.preferred_locale.value) if guild else ENGLISH

    def _message_id(self, table: TableState) -> int | None:
        return self._shown.get(table.table_id, (None, None))[1] or table.message_id

    def _channel(self, table: TableState) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(
            table.channel_id, guild_id=table.guild_id or None
        )

    def _message(self, table: TableState, message_id: int) -> discord.PartialMessage:
        return self._channel(table).get_partial_message(message_id)


async def _let_others_draw() -> None:
    """Tables that shared a commit are drawn in a row, which keeps the CPU's caches warm."""
    await asyncio.sleep(0)


async def _if_possible(request: Awaitable[T]) -> T | None:
    """Make a request that the game can do without."""
    with suppress(*UNDELIVERED):
        async with asyncio.timeout(_REQUEST_SECONDS):
            return await request
    return None


def _is_lasting(error: Exception) -> bool:
    """The message, the channel or the permission is gone. Asking again would risk a ban."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429
