"""Which message is each table's, and which version it is known to show."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from cogs.delivery.background import Background
from cogs.delivery.draw_table import draw_moved, draw_table
from cogs.delivery.live_message import Content, LiveMessage
from cogs.delivery.reminders import Reminders
from cogs.delivery.routes import Channel, Throttle
from cogs.interactions.reply import Reply
from cogs.render.card_faces import CardFaces
from engine.store import wake_times
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.tables.table_state import LAST_VERSION, TableState
from engine.text.languages import ENGLISH, Language, language_for
from engine.text.messages import Text, msg

_BACK = msg("You already have a game in this channel, so here it is again.")


@dataclass(slots=True)
class _Table:
    message: LiveMessage
    posting: tuple[LiveMessage, ...] = ()  # each to take its place, once Discord has it
    finished: bool = False  # so no timeout will need its token


class TableMessages:
    """Tokens live only here, in memory. After a restart there is only the channel."""

    def __init__(self, client: discord.Client, store: Store, faces: CardFaces) -> None:
        self._client, self._store, self._faces = client, store, faces
        self._background, self._throttle = Background(), Throttle()
        self._reminders = Reminders(store, self._background)
        self._tables: dict[int, _Table] = {}
        # By table: the version shown and its message, until `flush` has stored them. Losing
        # these in a crash costs one needless redraw each.
        self._unsaved: dict[int, tuple[int, int | None]] = {}

    async def post(self, reply: Reply, table: TableState, *, brought_back: bool) -> None:
        """Answer a command with the table, and retire its earlier message, if any."""
        known, language = self._track(table), reply.public_language
        message = known.message
        if message.id or not message.is_idle:
            message = self._new_message(table, None)
        known.posting += (message,)
        try:
            preface = _BACK if brought_back else None
            await message.answer(reply, self._content(table, language, preface))
        finally:
            known.posting = tuple(other for other in known.posting if other is not message)
        # Of two commands that cross, the later message is the table's.
        if (message.id or 0) < (known.message.id or 0):
            message.show(_moved(table, language))
        else:
            self._move(table, known, message, language)
        # Stored at once: without it, a restart would have to post the table a second time.
        shown = {table.table_id: (known.message.shown, known.message.id)}
        with suppress(Unavailable):  # the member has their answer, and `flush` will try again
            await self._store.write(table.guild_id, partial(wake_times.mark_shown, shown=shown))

    async def update(self, reply: Reply, table: TableState) -> None:
        """Answer a click with the table, or by retiring a message that is no longer the table's."""
        assert reply.interaction.message
        clicked, language = reply.interaction.message.id, reply.public_language
        known, content = self._track(table), self._content(table, language)
        if clicked != known.message.id:
            if clicked < (known.message.id or 0) and not known.message.deleted:
                self.show(table)
                await reply.update_view(draw_moved(language).view)
                return
            # The click outran the news of its message, or a crash lost that.
            unnamed = (m for m in (*known.posting, known.message) if m.id is None)
            message = next(unnamed, None) or self._new_message(table, None)
            message.id = clicked
            self._move(table, known, message, language)
        for message in known.posting:
            if message is not known.message:
                message.show(content)
        self._reminders.delete(table, known.message)
        await known.message.answer(reply, content)

    def show(self, table: TableState, remind: int | None = None) -> None:
        """Bring the table's message up to date, with no interaction to answer and no waiting."""
        known, language = self._track(table), self._language(table)
        for message in (known.message, *known.posting):
            message.show(self._content(table, language))
        self._reminders.delete(table, known.message)
        if remind:
            self._reminders.send(table, known.message, remind, language)

    def is_on(self, clicked: discord.Message | None, table: TableState) -> bool:
        """Whether `clicked` is the table's message, and is up to date."""
        message = self._track(table).message
        return not clicked or (
            clicked.id == message.id and message.has_or_is_getting(table.version)
        )

    def shown_version(self, table_id: int) -> int:
        """Which the database may not have heard of yet."""
        known = self._tables.get(table_id)
        return known.message.shown if known else 0

    async def flush(self) -> None:
        if not (shown := dict(self._unsaved)):
            return
        await self._store.write(0, partial(wake_times.mark_shown, shown=shown))
        self._unsaved = {t: seen for t, seen in self._unsaved.items() if shown.get(t) != seen}
        for table_id in shown:
            if (known := self._tables.get(table_id)) and known.finished:
                self._forget(table_id, known)

    def drop_dead_tokens(self) -> None:
        self._reminders.drop_dead_tokens()
        for table_id, known in list(self._tables.items()):
            message = known.message
            if message.token and not message.token.is_open:
                message.token = None
            if not message.token and message.channel.is_open:  # or its refusal is worth keeping
                self._forget(table_id, known)

    async def close(self, seconds: float) -> None:
        await self._background.close(seconds)

    def _track(self, table: TableState) -> _Table:
        known = self._tables.get(table.table_id)
        if known is None:
            message = self._new_message(table, table.message_id, table.shown)
            known = self._tables[table.table_id] = _Table(message)
        known.finished = table.finished
        return known

    def _forget(self, table_id: int, known: _Table) -> None:
        if known.message.is_idle and not known.posting and table_id not in self._unsaved:
            del self._tables[table_id]

    def _move(
        self, table: TableState, known: _Table, message: LiveMessage, language: Language
    ) -> None:
        earlier, known.message = known.message, message
        if earlier.id != message.id:
            earlier.show(_moved(table, language))
        self._note_shown(table.table_id, message)

    def _note_shown(self, table_id: int, message: LiveMessage) -> None:
        if (known := self._tables.get(table_id)) and known.message is message:
            self._unsaved[table_id] = message.shown, message.id

    def _new_message(
        self, table: TableState, message_id: int | None, shown: int = 0
    ) -> LiveMessage:
        channel = Channel(self._client, table.channel_id, self._throttle)
        return LiveMessage(message_id, shown, channel, self._background, self._note_shown)

    def _content(
        self, table: TableState, language: Language, preface: Text | None = None
    ) -> Content:
        draw = partial(draw_table, table, language, self._faces.text, preface)
        return Content(table.table_id, table.version, draw)

    def _language(self, table: TableState) -> Language:
        guild = self._client.get_guild(table.guild_id)
        return language_for(guild.preferred_locale.value) if guild else ENGLISH


def _moved(table: TableState, language: Language) -> Content:
    return Content(table.table_id, LAST_VERSION, partial(draw_moved, language))
