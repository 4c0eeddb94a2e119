"""An edit notifies nobody, so an idle player gets a message of their own, until they act."""

from contextlib import suppress
from functools import partial

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED
from cogs.delivery.outbox import Outbox
from cogs.delivery.posted_table import PostedTable
from cogs.delivery.routes import Route, Token
from cogs.render.markdown import mention
from cogs.render.rendered import Rendered
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.store.members import ERASED
from engine.tables.run_deadline import keep_reminder
from engine.tables.table_state import TableState
from engine.text.languages import Language
from engine.text.messages import msg

_WAITING = msg("{name}, the table is waiting for you.")
_NO_SEAT = msg("{name}, the table is waiting for you. Press My cards there to play.")
_STARTING = msg(
    "{names}: the tournament is starting. If you cannot see your seat, press My cards here:"
)
_NO_SEATS = msg("{names}: I can no longer update your seat. To play on, press My cards here:")
_MOST_ROUTES = 4  # a tournament has a token for each of 64 seats


class Reminders:
    """Sent in the background: a game goes on whether or not they arrive."""

    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store, self._outbox = store, outbox
        self._tokens: dict[int, Token] = {}  # by the id of the reminder that each posted

    def send(
        self, table: TableState, posted: PostedTable, user_id: int, language: Language
    ) -> None:
        """Remind the awaited user, at most once for each turn."""
        if posted.reminded_of == table.wait_version:
            return
        posted.reminded_of = table.wait_version
        lost_seat = table.seated_game and not posted.has_seat(user_id)
        text = language.render((_NO_SEAT if lost_seat else _WAITING).fill(name=mention(user_id)))
        self._outbox.start(self._send(table, posted, user_id, text + _link(table, posted)))

    def call_players(
        self, table: TableState, posted: PostedTable, language: Language, presser: int | None
    ) -> None:
        """Mention everyone as play begins, and later, all who have no seat once one is awaited.

        One message names them all: after a restart, one each would flood the channel.
        """
        mentions = posted.mentions
        mentions.awaited = table.awaited_on_seats
        mentions.told = {user for user in mentions.told if not posted.has_seat(user)}

        def is_lost(user: int) -> bool:
            return not (
                posted.has_seat(user) or user in {presser, *mentions.told, *mentions.sending}
            )

        if table.game and (table.summons or any(map(is_lost, mentions.awaited))):
            seated = {table.members[player].user_id for player in table.game.seated}
            users = {u for u in seated - {ERASED.user_id} if table.summons or is_lost(u)}
            names = " ".join(map(mention, sorted(users)))
            text = language.render((_STARTING if table.summons else _NO_SEATS).fill(names=names))
            mentions.sending |= users
            self._outbox.start(self._call(posted, users, text + _link(table, posted)))

    def delete(self, table: TableState, posted: PostedTable) -> None:
        """Remove the table's reminder, if it is out of date."""
        if table.stale_reminder_id:
            posted.reminded_of = 0
            self._outbox.start(self._delete(table.stale_reminder_id, posted.public.message.channel))

    def drop_dead_tokens(self) -> None:
        self._tokens = {number: token for number, token in self._tokens.items() if token.is_open}

    async def _send(self, table: TableState, posted: PostedTable, user_id: int, text: str) -> None:
        if not (sent := await _post(posted.routes, {user_id}, text)):
            posted.reminded_of = 0
            return
        route, reminder_id = sent
        if isinstance(route, Token):
            self._tokens[reminder_id] = route
        if not await self._keep(table, reminder_id):
            await self._delete(reminder_id, posted.public.message.channel)

    async def _call(self, posted: PostedTable, users: set[int], text: str) -> None:
        try:
            if await _post(posted.routes[:_MOST_ROUTES], users, text):
                posted.mentions.told |= users
        finally:
            posted.mentions.sending -= users

    async def _keep(self, table: TableState, reminder_id: int) -> bool:
        keep = partial(keep_reminder, reminded=table, message_id=reminder_id, now=now())
        try:
            return await self._store.write(table.guild_id, keep)
        except Unavailable:
            return False

    async def _delete(self, reminder_id: int, channel: Route | None) -> None:
        for route in (self._tokens.pop(reminder_id, None), channel):
            if route and route.is_open:
                with suppress(*UNDELIVERED):
                    await route.delete(reminder_id)
                    return


async def _post(routes: list[Route], users: set[int], text: str) -> tuple[Route, int] | None:
    """The first route that takes it, and the message's id."""
    for route in routes:
        with suppress(*UNDELIVERED):
            return route, await route.post(Rendered(content=text, notifies=users))
    return None


def _link(table: TableState, posted: PostedTable) -> str:
    if not (message_id := posted.public.message.id):
        return ""
    server = table.guild_id or "@me"
    return f" https://discord.com/channels/{server}/{table.channel_id}/{message_id}"
