"""One member's private message at a table, which keeps itself up to date."""

from collections.abc import Callable
from functools import partial

from cogs.delivery.current_message import CurrentMessage
from cogs.delivery.draw_seat import SEAT_MOVED, SeatPage, Viewer, draw_seat
from cogs.delivery.live_message import Content
from cogs.delivery.outbox import Outbox
from cogs.interactions.reply import Reply
from cogs.render.markdown import CardText
from engine.games.game import NEWCOMER
from engine.tables.table_state import LAST_VERSION, TableState

# A seat also changes when its table does not, so it has many versions for each of the table's.
_VERSIONS_EACH = 1 << 20


class SeatMessage:
    def __init__(
        self,
        outbox: Outbox,
        reply: Reply,
        table: TableState,
        card: CardText,
        on_shown: Callable[[], None],
    ) -> None:
        self._viewer, self._table, self._card = _viewer(reply), table, card
        self.page, self._version = SeatPage(), 0
        self._key: object = None  # of the content that it was last given
        moved = Content(
            table.table_id, LAST_VERSION, partial(SEAT_MOVED.draw, reply.language), is_last=True
        )
        # Where nobody else can read it, a seat is an ordinary message, which outlasts a reload.
        channel_id = table.channel_id if reply.place.is_private else None
        self.current = CurrentMessage(outbox, channel_id, moved, on_shown)

    @property
    def shown(self) -> int:
        """The table's version that is on it."""
        return self.current.message.shown // _VERSIONS_EACH

    @property
    def is_reachable(self) -> bool:
        return bool(self.current.message.routes) or not self.current.is_idle

    @property
    def is_up_to_date(self) -> bool:
        return self.current.message.shown >= self._version

    async def open(self, reply: Reply, table: TableState, page: SeatPage) -> None:
        """Answer with a new message, and retire the one before."""
        self._viewer, self.page = _viewer(reply), page
        await self.current.post(reply, self._next_content(table))

    async def update(self, reply: Reply, table: TableState, page: SeatPage) -> None:
        """Answer a press on it."""
        self._viewer, self.page = _viewer(reply), page
        await self.current.update(reply, self._next_content(table))

    def show(self, table: TableState) -> None:
        if self.shown >= table.version:
            return
        if (key := self._key_of(table)) is not None:
            failed = self.current.is_idle and not self.is_up_to_date
            if key != self._key or failed:
                self.current.show(self._next_content(table))
            return
        # A player who has left gets one edit that says so, and then none until the table closes.
        was_shown = self.shown >= self._table.version
        if table.closed or not was_shown or self._follows(self._table) or self._follows(table):
            self.current.show(self._next_content(table))

    def _key_of(self, table: TableState) -> object:
        player = table.player_of(self._viewer.user_id)
        return table.view_key(NEWCOMER if player is None else player, self.page.choice)

    def _follows(self, table: TableState) -> bool:
        seated = table.game and table.player_of(self._viewer.user_id) in table.game.seated
        return bool(seated) or self._viewer.is_manager

    def _next_content(self, table: TableState) -> Content:
        if table.version >= self._table.version:  # after a slow hint, `table` may be out of date
            self._table = table
        table = self._table
        self._key = self._key_of(table)
        self._version = max(self._version + 1, table.version * _VERSIONS_EACH)
        draw = partial(draw_seat, table, self._viewer, self.page, self._card)
        return Content(table.table_id, self._version, draw, is_last=table.closed)


def _viewer(reply: Reply) -> Viewer:
    return Viewer(reply.member.user_id, reply.language, reply.is_manager, reply.place.is_private)
