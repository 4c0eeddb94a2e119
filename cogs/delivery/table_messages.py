"""Bring every message that shows a table up to date, and tell the database what has been shown."""

from collections.abc import Awaitable, Collection
from functools import partial
from math import inf

import discord

from cogs.api.clock import now
from cogs.delivery.draw_seat import SeatPage
from cogs.delivery.draw_table import draw_table
from cogs.delivery.live_message import Content
from cogs.delivery.news import NewsPoster
from cogs.delivery.outbox import Outbox
from cogs.delivery.posted_table import PostedTable
from cogs.delivery.reminders import Reminders
from cogs.delivery.routes import is_blocked
from cogs.delivery.seat_message import SeatMessage
from cogs.interactions.error_messages import BLOCKED
from cogs.interactions.reply import Reply, public_language
from cogs.render.card_faces import CardFaces
from engine.store import wake_times
from engine.store.db.workers import Store
from engine.tables.table_state import TableState
from engine.text.languages import Language, language_for
from engine.text.messages import Text


class TableMessages:
    """Tokens live only here, in memory. After a restart there is at most the channel."""

    def __init__(self, store: Store) -> None:
        self._store, self.faces, self.outbox = store, CardFaces(), Outbox()
        self._reminders = Reminders(store, self.outbox)
        self._news = NewsPoster(store, self.outbox, self.faces.text)
        self._tables: dict[int, PostedTable] = {}
        # By table: the version shown and its public message, until `flush` has stored them.
        # Losing these in a crash costs one needless redraw each.
        self._unsaved: dict[int, tuple[int, int | None]] = {}

    async def post(self, reply: Reply, table: TableState, preface: Text | None = None) -> None:
        """Answer a command with the table, and retire its earlier messages, if any."""
        language = _language(reply, table)
        posted = self._track(table, language)
        if not table.has_public_message:
            page = SeatPage(answer=preface, turn=table.turn_of(reply.member.user_id))
            await self._seat(reply, table).open(reply, table, page)
            return
        posted.note_public_key(table)
        posting = posted.public.post(reply, self._content(table, language, preface))
        await self._or_private_copy(posting, reply, table)
        # This cannot wait for `flush`: without the message's id, a restart would post it again.
        shown = {table.table_id: (posted.shown, posted.public.message.id)}
        self._store.write_soon(table.guild_id, partial(wake_times.mark_shown, shown=shown))
        if table.seated_game:
            await self.open_seat(reply, table, SeatPage())

    async def update(self, reply: Reply, table: TableState, *, only_if_behind: bool) -> None:
        """Answer a click on a public message, or retire that if it is no longer the table's."""
        clicked, language = reply.clicked, _language(reply, table)
        posted = self._track(table, language)
        message = posted.public.message
        if not clicked:
            self.show(table)
        elif not (only_if_behind and clicked.id == message.id and message.is_up_to(table.version)):
            posted.show_seats(table)
            self._reminders.delete(table, posted)
            posted.note_public_key(table)
            updating = posted.public.update(reply, self._content(table, language))
            await self._or_private_copy(updating, reply, table)
            self._post_messages(table, language, presser=reply.member.user_id)

    async def open_seat(self, reply: Reply, table: TableState, page: SeatPage) -> None:
        await self._seat(reply, table).open(reply, table, page)

    def show_others(self, reply: Reply, table: TableState) -> None:
        """After a press on a seat, which `update_seat` then answers."""
        self._seat(reply, table)
        self._show(table, _language(reply, table), presser=reply.member.user_id)

    async def update_seat(self, reply: Reply, table: TableState, page: SeatPage) -> None:
        await self._seat(reply, table).update(reply, table, page)
        self._post_messages(table, _language(reply, table), presser=reply.member.user_id)

    def show(self, table: TableState, remind: Collection[int] = ()) -> None:
        """Bring the table's messages up to date, with no interaction to answer and no waiting."""
        guild = self.outbox.transport.client.get_guild(table.guild_id)
        locale = guild.preferred_locale if guild else None
        language = public_language(table.context.settings, locale, table.dm_locale)
        self._show(table, language)
        if remind:
            self._reminders.send(table, self._tables[table.table_id], remind, language)
        self._post_messages(table, language)

    def has_seat(self, table: TableState, user_id: int) -> bool:
        return table.table_id in self._tables and self._tables[table.table_id].has_seat(user_id)

    def has_token(self, table_id: int) -> bool:
        return table_id in self._tables and self._tables[table_id].has_token

    def shown_version(self, table_id: int) -> int:
        """The latest version that its players have seen. The row may not have it yet."""
        return posted.shown if (posted := self._tables.get(table_id)) else 0

    def shown_late_at(self, table_id: int) -> float:
        """When a turn was last shown late, or 0."""
        return posted.shown_late_at if (posted := self._tables.get(table_id)) else 0

    def unshown(self, table_id: int) -> set[int]:
        """Where many are awaited at once: the users whom neither a seat nor a mention has told."""
        if not (posted := self._tables.get(table_id)):
            return set()
        waiting = posted.mentions.awaited.keys() - posted.mentions.told
        return {u for u in waiting if not (posted.has_seat(u) and posted.seats[u].is_up_to_date)}

    def open_menus(self, table_id: int) -> set[str]:
        posted = self._tables.get(table_id)
        return {seat.page.choice for seat in posted.seats.values()} if posted else set()

    async def flush(self) -> None:
        if not (shown := dict(self._unsaved)):
            return
        await self._store.write(0, partial(wake_times.mark_shown, shown=shown))
        self._unsaved = {t: seen for t, seen in self._unsaved.items() if shown.get(t) != seen}
        for table_id in shown:
            # Seats stay until `tidy`, since the night's result may need one's token.
            if (posted := self._tables.get(table_id)) and posted.is_final and not posted.seats:
                self._forget(table_id)

    def stop_watchers(self, moment: float = inf) -> None:
        """Tell those who are watching that it has stopped: all, or those whose time is then up."""
        for posted in self._tables.values():
            for seat in posted.seats.values():
                seat.stop_watching(moment)

    def tidy(self) -> None:
        """Drop dead tokens, and retry the last edits of messages that will not change again."""
        self.outbox.retry()
        self.stop_watchers(now())
        self._reminders.drop_dead_tokens()
        for table_id, posted in list(self._tables.items()):
            if not posted.drop_dead_tokens() or (posted.is_final and posted.seats):
                self._forget(table_id)

    async def _or_private_copy(
        self, answer: Awaitable[None], reply: Reply, table: TableState
    ) -> None:
        """If AutoMod blocks the public answer, the member can play on from a copy."""
        try:
            await answer
        except discord.HTTPException as error:
            if not is_blocked(error):
                raise
            await reply.post_privately(draw_table(table, reply.language, self.faces.text, BLOCKED))

    def _show(self, table: TableState, language: Language, presser: int | None = None) -> None:
        posted = self._track(table, language)
        posted.show_seats(table, but=presser)
        if table.has_public_message:
            posted.show_public(table, self._content(table, language))
        self._reminders.delete(table, posted)

    def _post_messages(
        self, table: TableState, language: Language, presser: int | None = None
    ) -> None:
        """Post any news, and mention a player whose seat is stale without waiting for them to idle.

        After a press this follows the answer, whose token may be the only way into the channel.
        """
        if not table.seated_game:
            return
        posted = self._track(table, language)
        self._news.post(table, posted, language)
        self._reminders.call_players(table, posted, language, presser)
        if (user := table.needs_seat) and user != presser and not posted.has_seat(user):
            self._reminders.send(table, posted, [user], language)

    def _track(self, table: TableState, language: Language) -> PostedTable:
        if not (posted := self._tables.get(table.table_id)):
            posted = PostedTable(self.outbox, table, language, self._note_shown)
            self._tables[table.table_id] = posted
        posted.follow(table)
        return posted

    def _seat(self, reply: Reply, table: TableState) -> SeatMessage:
        posted, user_id = self._track(table, _language(reply, table)), reply.member.user_id
        posted.bot_can_post, posted.bot_can_attach = reply.place.bot_can_post, reply.can_attach
        if user_id not in posted.seats:
            seat = SeatMessage(self.outbox, reply, table, self.faces.text, posted.note_shown)
            posted.seats[user_id] = seat
        return posted.seats[user_id]

    def _forget(self, table_id: int) -> None:
        if self._tables[table_id].is_idle and table_id not in self._unsaved:
            del self._tables[table_id]

    def _note_shown(self, table_id: int) -> None:
        if posted := self._tables.get(table_id):
            self._unsaved[table_id] = posted.shown, posted.public.message.id

    def _content(
        self, table: TableState, language: Language, preface: Text | None = None
    ) -> Content:
        draw = partial(draw_table, table, language, self.faces.text, preface)
        # A quarantined table has no row, so no deadline would redraw it after a failed edit.
        return Content(table.table_id, table.version, draw, is_last=table.game is None)


def _language(reply: Reply, table: TableState) -> Language:
    if not table.has_bot:  # or it would change with each member who presses
        return language_for(table.dm_locale)
    return reply.public_language(table.context.settings)
