"""Each table's message, and what the database and the clocks need to know of it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from cogs.clock import now
from cogs.delivery.current_message import CurrentMessage
from cogs.delivery.draw_table import draw_moved, draw_table
from cogs.delivery.live_message import Content
from cogs.delivery.outbox import Outbox
from cogs.delivery.reminders import Reminders
from cogs.interactions.reply import Reply
from cogs.render.card_faces import CardFaces
from engine.store import wake_times
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.tables.table_state import LAST_VERSION, TableState
from engine.text.languages import ENGLISH, Language, language_for
from engine.text.messages import Text, msg

_BACK = msg("You already have a game in this channel, so here it is again.")
_LATE_SECONDS = 1.5  # a turn that takes longer to show is counted from when it is


@dataclass(slots=True)
class _Table:
    public: CurrentMessage
    finished: bool = False  # so no timeout will need its token
    wait_version: int = 0
    unshown_since: float | None = None  # the present wait, by the event loop's clock
    shown_late_at: float = 0


class TableMessages:
    """Tokens live only here, in memory. After a restart there is only the channel."""

    def __init__(self, client: discord.Client, store: Store, faces: CardFaces) -> None:
        self._client, self._store, self._faces = client, store, faces
        self._outbox = Outbox(client)
        self._reminders = Reminders(store, self._outbox)
        self._tables: dict[int, _Table] = {}
        # By table: the version shown and its message, until `flush` has stored them. Losing
        # these in a crash costs one needless redraw each.
        self._unsaved: dict[int, tuple[int, int | None]] = {}

    async def post(self, reply: Reply, table: TableState, *, brought_back: bool) -> None:
        """Answer a command with the table, and retire its earlier message, if any."""
        language = reply.public_language
        public = self._track(table, language).public
        await public.post(reply, self._content(table, language, _BACK if brought_back else None))
        # Stored at once: without it, a restart would have to post the table a second time.
        shown = {table.table_id: (public.message.shown, public.message.id)}
        with suppress(Unavailable):  # the member has their answer, and `flush` will try again
            await self._store.write(table.guild_id, partial(wake_times.mark_shown, shown=shown))

    async def update(self, reply: Reply, table: TableState, *, only_if_behind: bool) -> None:
        """Answer a click with the table, or by retiring a message that is no longer the table's."""
        clicked, language = reply.interaction.message, reply.public_language
        public = self._track(table, language).public
        message = public.message
        if not clicked:
            self.show(table)
        elif not (only_if_behind and clicked.id == message.id and message.is_up_to(table.version)):
            self._reminders.delete(table, message)
            await public.update(reply, self._content(table, language))

    def show(self, table: TableState, remind: int | None = None) -> None:
        """Bring the table's message up to date, with no interaction to answer and no waiting."""
        guild = self._client.get_guild(table.guild_id)
        language = language_for(guild.preferred_locale.value) if guild else ENGLISH
        public = self._track(table, language).public
        public.show(self._content(table, language))
        self._reminders.delete(table, public.message)
        if remind:
            self._reminders.send(table, public.message, remind, language)

    def shown_version(self, table_id: int) -> int:
        """Which the database may not have heard of yet."""
        known = self._tables.get(table_id)
        return known.public.message.shown if known else 0

    def shown_late_at(self, table_id: int) -> float:
        """When a turn was last shown late, or 0."""
        known = self._tables.get(table_id)
        return known.shown_late_at if known else 0

    async def flush(self) -> None:
        if not (shown := dict(self._unsaved)):
            return
        await self._store.write(0, partial(wake_times.mark_shown, shown=shown))
        self._unsaved = {t: seen for t, seen in self._unsaved.items() if shown.get(t) != seen}
        for table_id in shown:
            if (known := self._tables.get(table_id)) and known.finished:
                self._forget(table_id, known)

    def tidy(self) -> None:
        """Drop dead tokens, and try again to retire the messages that could not be."""
        self._outbox.retry()
        self._reminders.drop_dead_tokens()
        for table_id, known in list(self._tables.items()):
            message = known.public.message
            if message.token and not message.token.is_open:
                message.token = None
            if not message.token and message.channel.is_open:  # or its refusal is worth keeping
                self._forget(table_id, known)

    async def close(self, seconds: float) -> None:
        await self._outbox.close(seconds)

    def _track(self, table: TableState, language: Language) -> _Table:
        table_id = table.table_id
        if not (known := self._tables.get(table_id)):
            moved = Content(table_id, LAST_VERSION, partial(draw_moved, language), is_last=True)
            on_shown = partial(self._note_shown, table_id)
            public = CurrentMessage(self._outbox, table.channel_id, moved, on_shown)
            public.message.id, public.message.shown = table.message_id, table.shown
            known = self._tables[table_id] = _Table(public)
        known.finished = table.finished
        if table.wait_version > max(known.wait_version, known.public.message.shown):
            known.wait_version = table.wait_version
            known.unshown_since = asyncio.get_running_loop().time()
        return known

    def _forget(self, table_id: int, known: _Table) -> None:
        if known.public.is_idle and table_id not in self._unsaved:
            del self._tables[table_id]

    def _note_shown(self, table_id: int) -> None:
        if not (known := self._tables.get(table_id)):
            return
        message = known.public.message
        self._unsaved[table_id] = message.shown, message.id
        if known.unshown_since is not None and message.shown >= known.wait_version:
            if asyncio.get_running_loop().time() - known.unshown_since > _LATE_SECONDS:
                known.shown_late_at = now()
            known.unshown_since = None

    def _content(
        self, table: TableState, language: Language, preface: Text | None = None
    ) -> Content:
        draw = partial(draw_table, table, language, self._faces.text, preface)
        # A table in quarantine has no row left for the sweeper to wake.
        return Content(table.table_id, table.version, draw, is_last=table.game is None)
