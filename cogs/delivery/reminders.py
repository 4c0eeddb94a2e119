"""An edit notifies nobody, so an idle player gets a message of their own, until they act."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED
from cogs.delivery.draw_table import buttons_for
from cogs.delivery.outbox import Outbox
from cogs.delivery.posted_table import PostedTable
from cogs.delivery.routes import Token
from cogs.interactions import custom_ids
from cogs.render.components import Button, ping
from cogs.render.markdown import mention
from cogs.render.rendered import Rendered
from engine.games.menus import MY_CARDS
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.store.members import ERASED
from engine.tables.run_deadline import keep_reminder
from engine.tables.table_state import TableState
from engine.text.languages import Language
from engine.text.messages import Message, msg

_WAITING = msg("{names}, the table is waiting for you.")
_YOUR_TURN = msg("{names}: it is your turn, and your time is running out.")
_NO_SEAT = msg("{names}, the table is waiting for you. Press My cards to play.")
_STARTING = msg("{names}: the tournament is starting. If you cannot see your seat, press My cards.")
_NO_SEATS = msg("{names}: I can no longer update your seat. To play on, press My cards.")


class Reminders:
    """Sent in the background: a game goes on whether or not they arrive."""

    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store, self._outbox = store, outbox
        self._tokens: dict[int, Token] = {}  # by the id of the reminder that each posted

    def send(
        self, table: TableState, posted: PostedTable, users: Collection[int], language: Language
    ) -> None:
        """Remind those who are awaited, at most once for each turn."""
        if table.awaited_on_seats:
            due = {user: table.awaited_on_seats[user] for user in users}
            if turns := dict(due.items() - posted.mentions.called.items()):
                reminder = _draw(table, _YOUR_TURN, turns, language)
                posted.note_posting(
                    self._outbox.start(self._send_to_seats(posted, turns, reminder))
                )
        elif posted.reminded_of != table.wait_version:
            posted.reminded_of = table.wait_version
            lost_seat = table.seated_game and not all(map(posted.has_seat, users))
            reminder = _draw(table, _NO_SEAT if lost_seat else _WAITING, users, language)
            posted.note_posting(self._outbox.start(self._send(table, posted, reminder)))

    def call_players(
        self, table: TableState, posted: PostedTable, language: Language, presser: int | None
    ) -> None:
        """Mention everyone as play begins, and later, all who have no seat once one is awaited.

        One message names them all: after a restart, one each would flood the channel.
        """
        mentions = posted.mentions
        mentions.told = {user for user in mentions.told if not posted.has_seat(user)}

        def is_lost(user: int) -> bool:
            return not (
                posted.has_seat(user) or user in {presser, *mentions.told, *mentions.sending}
            )

        if table.game and (table.summons or any(map(is_lost, table.awaited_on_seats))):
            seated = {table.members[player].user_id for player in table.game.seated}
            users = {u for u in seated - {ERASED.user_id} if table.summons or is_lost(u)}
            call = _draw(table, _STARTING if table.summons else _NO_SEATS, users, language)
            mentions.sending |= users
            turns = {} if table.summons else table.awaited_on_seats
            posted.note_posting(self._outbox.start(self._call(posted, users, turns, call)))

    def delete(self, table: TableState, posted: PostedTable) -> None:
        """Remove the table's reminders that are out of date."""
        if table.stale_reminder_id:
            posted.reminded_of = 0
            self._outbox.start(self._delete(table.stale_reminder_id, posted))
        self._delete_answered(posted)

    def drop_dead_tokens(self) -> None:
        self._tokens = {number: token for number, token in self._tokens.items() if token.is_open}

    async def _send(self, table: TableState, posted: PostedTable, reminder: Rendered) -> None:
        if not (reminder_id := await self._post(posted, reminder)):
            posted.reminded_of = 0
        elif not await self._keep(table, reminder_id):
            await self._delete(reminder_id, posted)

    async def _send_to_seats(
        self, posted: PostedTable, turns: dict[int, int], reminder: Rendered
    ) -> None:
        """A tournament has one for each table, and they are kept only in memory."""
        if reminder_id := await self._post(posted, reminder):
            posted.mentions.reminders[reminder_id] = turns
            self._delete_answered(posted)

    async def _call(
        self, posted: PostedTable, users: set[int], turns: dict[int, int], call: Rendered
    ) -> None:
        try:
            if await posted.post(call):
                posted.mentions.told |= users
                posted.mentions.called |= {user: turns[user] for user in users & turns.keys()}
        finally:
            posted.mentions.sending -= users

    async def _post(self, posted: PostedTable, reminder: Rendered) -> int | None:
        if not (sent := await posted.post(reminder)):
            return None
        route, reminder_id = sent
        if isinstance(route, Token):
            self._tokens[reminder_id] = route
        return reminder_id

    async def _keep(self, table: TableState, reminder_id: int) -> bool:
        keep = partial(keep_reminder, reminded=table, message_id=reminder_id, now=now())
        try:
            return await self._store.write(table.guild_id, keep)
        except Unavailable:
            return False

    def _delete_answered(self, posted: PostedTable) -> None:
        mentions = posted.mentions
        for reminder_id, turns in list(mentions.reminders.items()):
            if not turns.items() & mentions.awaited.items():
                del mentions.reminders[reminder_id]
                self._outbox.start(self._delete(reminder_id, posted))

    async def _delete(self, reminder_id: int, posted: PostedTable) -> None:
        for route in (self._tokens.pop(reminder_id, None), posted.public.message.channel):
            if route and route.is_open:
                with suppress(*UNDELIVERED):
                    await route.delete(reminder_id)
                    return


def _draw(table: TableState, text: Message, users: Collection[int], language: Language) -> Rendered:
    """Where a game has no seats, My cards brings its table down to the foot of the channel."""
    if table.seated_game:
        buttons = buttons_for(custom_ids.NOTICE, table, [MY_CARDS])
    else:
        buttons = [Button(MY_CARDS.label, custom_ids.join(custom_ids.BRING_BACK, table.table_id))]
    names = " ".join(map(mention, sorted(users)))
    return ping(language.render(text.fill(names=names)), set(users), buttons, language)
