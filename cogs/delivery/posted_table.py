"""The messages that show one table, and how far its players have been shown it."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED
from cogs.delivery.current_message import CurrentMessage
from cogs.delivery.draw_table import TABLE_MOVED
from cogs.delivery.live_message import Content
from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Channel, Route, Token, is_refusal
from cogs.delivery.seat_message import SeatMessage
from cogs.render.rendered import Rendered
from engine.games.game import PUBLIC
from engine.tables.table_state import LAST_VERSION, TableState
from engine.text.languages import Language

_LATE_SECONDS = 1.5  # a turn that takes longer to show is counted from when it is
_MOST_ROUTES = 4  # a tournament has a token for each of 64 seats


class Mentions(Struct):
    """Which of a tournament's users have a turn, and which have been called to it."""

    awaited: dict[int, int] = {}  # with the version in which each turn began
    sending: set[int] = set()  # a mention is on its way
    told: set[int] = set()  # mentioned since they last had a seat
    called: dict[int, int] = {}  # the turns for which one was, which need no reminder too
    reminders: dict[int, dict[int, int]] = {}  # by message, the turns that it is about


class PostedTable:
    def __init__(
        self,
        outbox: Outbox,
        table: TableState,
        language: Language,
        on_shown: Callable[[int], None],
    ) -> None:
        self._id, self._on_shown = table.table_id, on_shown
        moved = Content(self._id, LAST_VERSION, partial(TABLE_MOVED.draw, language), is_last=True)
        self._has_bot = table.has_bot
        make_channel = partial(outbox.channel, table.channel_id, has_bot=table.has_bot)
        self.public = CurrentMessage(outbox, make_channel, moved, self.note_shown)
        self.public.message.id, self.public.message.shown = table.message_id, table.shown
        if table.league_id:  # no command answers with its lobby, so a kill could repeat the post
            self.public.message.nonce = f"{table.table_id:x}"
        self.seats: dict[int, SeatMessage] = {}  # by user
        self.is_final = False  # if so, no timeout will need its tokens
        self.shown_late_at = 0.0
        self.reminded_of = 0  # the last wait whose reminder was sent
        self.mentions = Mentions()
        self.posting: set[asyncio.Task[None]] = set()  # new messages that are on their way
        self.news_posted = 0  # the version up to which it has been
        # Apart from the public message's, since the bot may be let edit and not post.
        self.channel = make_channel()
        self.bot_can_post = self.bot_can_attach = True  # as the latest interaction said
        self._public_key: tuple[object, int] = (None, 0)  # with the version that it was sent in
        self._version = self._wait_version = 0
        self._awaited: int | None = None  # a turn counts as shown once this user's seat has it
        self._unshown_since: float | None = None  # loop time at which an unshown wait began

    @property
    def shown(self) -> int:
        seat = self.seats.get(self._awaited or 0)
        return max(self.public.message.shown, seat.shown if seat else 0)

    @property
    def is_idle(self) -> bool:
        seats = (seat.current.is_idle for seat in self.seats.values())
        return self.public.is_idle and all(seats) and not self.posting

    @property
    def has_token(self) -> bool:
        token = self.public.message.token
        return bool(token and token.is_open) or any(map(self.has_seat, self.seats))

    def _routes(self, keep: int) -> list[Route]:
        """Those that can post for everyone and have `keep` follow-ups left over, the best first."""
        channel = self.channel if self.bot_can_post and self.channel.is_open else None
        routes = filter(None, (self.public.message.token, channel, *self._seat_tokens))
        return [r for r in routes if isinstance(r, Channel) or r.posts_left > keep][:_MOST_ROUTES]

    @property
    def _seat_tokens(self) -> list[Token]:
        tokens = (seat.current.message.token for seat in self.seats.values())
        return [token for token in tokens if token and token.posts_left]

    async def post(self, rendered: Rendered, nonce: str | None = None) -> tuple[Route, int] | None:
        """A new message: the first route that takes it, and its id.

        With a nonce the channel comes first, since only there does Discord drop a repeat.
        Only news has a nonce, and each token's last follow-up is kept for that.
        """
        routes = self._routes(keep=0 if nonce else 1)
        for route in sorted(routes, key=lambda r: not (nonce and r is self.channel)):
            try:
                if isinstance(route, Channel):
                    return route, await route.post(rendered, nonce=nonce)
                return route, await route.post(rendered)
            except UNDELIVERED as error:
                if route is self.channel:
                    route.note_failure(error)
                if nonce and not is_refusal(error):
                    break  # it may have arrived, and another route would post it again
        return None

    def show_public(self, table: TableState, content: Content) -> None:
        """A table that began on a seat is posted by that seat's token."""
        message = self.public.message
        key, since = self._public_key
        if (
            key is not None
            and key == table.view_key(PUBLIC)
            and message.is_idle
            and message.shown >= since
        ):
            message.shown = max(message.shown, table.version)  # it would look the same
            self.note_shown()
            return
        self.note_public_key(table)
        if not message.id and self.public.is_idle and (tokens := self._seat_tokens):
            self.public.post_by(tokens[0], content)
        else:
            self.public.show(content)

    def follow(self, table: TableState) -> None:
        self.is_final, self._awaited = table.is_final, table.awaited
        self.public.is_shared = len(table.members) > 1 and bool(self.public.message.id)
        if not table.has_public_message:
            self._awaited = next((member.user_id for member in table.members.values()), None)
        if table.version >= self._version:
            self._version, self.mentions.awaited = table.version, table.awaited_on_seats
        if table.wait_version > max(self._wait_version, self.shown):
            self._wait_version = table.wait_version
            self._unshown_since = asyncio.get_running_loop().time()

    def show_seats(self, table: TableState, *, but: int | None = None) -> None:
        for user_id in sorted(self.seats, key=lambda user_id: user_id != self._awaited):
            if user_id != but:
                self.seats[user_id].show(table)

    def note_public_key(self, table: TableState) -> None:
        """Call before sending `table` to the public message."""
        if table.version >= self._public_key[1]:
            self._public_key = table.view_key(PUBLIC), table.version

    def note_posting(self, task: asyncio.Task[None]) -> None:
        self.posting.add(task)
        task.add_done_callback(self.posting.discard)

    def has_seat(self, user_id: int) -> bool:
        return user_id in self.seats and self.seats[user_id].is_reachable

    def drop_dead_tokens(self) -> bool:
        """False if nothing is left to remember: no token, no seat and no refusing channel."""
        message = self.public.message
        for each in (message, *(seat.current.message for seat in self.seats.values())):
            if each.token and not each.token.is_open:
                each.token = None
        self.seats = {user: seat for user, seat in self.seats.items() if seat.is_reachable}
        is_refusing = self._has_bot and not (message.routes and self.channel.is_open)
        return bool(message.token or self.seats or is_refusing)

    def note_shown(self) -> None:
        if self._unshown_since is not None and self.shown >= self._wait_version:
            if asyncio.get_running_loop().time() - self._unshown_since > _LATE_SECONDS:
                self.shown_late_at = now()
            self._unshown_since = None
        self._on_shown(self._id)
