"""An edit notifies nobody, so an idle player gets a message of their own, until they act."""

from contextlib import suppress
from functools import partial

from cogs.clock import now
from cogs.delivery.live_message import LiveMessage
from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Route, Token
from cogs.render.markdown import mention
from cogs.request_errors import UNDELIVERED
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.tables.run_deadline import keep_reminder
from engine.tables.table_state import TableState
from engine.text.languages import Language
from engine.text.messages import msg


class Reminders:
    """The game can do without them, so a request that fails on every route is not made again."""

    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store, self._outbox = store, outbox
        self._tokens: dict[int, Token] = {}  # by the reminder that each posted

    def send(
        self, table: TableState, message: LiveMessage, user_id: int, language: Language
    ) -> None:
        text = language.render(msg("{name}, the table is waiting for you.", name=mention(user_id)))
        if message.id:
            server = table.guild_id or "@me"
            text += f" https://discord.com/channels/{server}/{table.channel_id}/{message.id}"
        self._outbox.start(self._send(table, message, user_id, text))

    def delete(self, table: TableState, message: LiveMessage) -> None:
        """Remove the table's reminder, if it is out of date."""
        if table.stale_reminder_id:
            self._outbox.start(self._delete(table.stale_reminder_id, message.channel))

    def drop_dead_tokens(self) -> None:
        self._tokens = {number: token for number, token in self._tokens.items() if token.is_open}

    async def _send(self, table: TableState, message: LiveMessage, user_id: int, text: str) -> None:
        for route in message.routes:
            try:
                reminder_id = await route.post(user_id, content=text)
            except UNDELIVERED:
                continue
            if isinstance(route, Token):
                self._tokens[reminder_id] = route
            if not await self._keep(table, reminder_id):
                await self._delete(reminder_id, message.channel)
            return

    async def _keep(self, table: TableState, reminder_id: int) -> bool:
        keep = partial(keep_reminder, table_id=table.table_id, message_id=reminder_id, now=now())
        try:
            return await self._store.write(table.guild_id, keep)
        except Unavailable:
            return False

    async def _delete(self, reminder_id: int, channel: Route) -> None:
        for route in (self._tokens.pop(reminder_id, None), channel):
            if route and route.is_open:
                with suppress(*UNDELIVERED):
                    await route.delete(reminder_id)
                    return
