"""One member's private message at a table, which keeps itself up to date."""

from collections.abc import Callable
from functools import partial

from cogs.api.clock import created_at
from cogs.delivery.current_message import CurrentMessage
from cogs.delivery.draw_seat import SEAT_MOVED, SeatPage, Viewer, draw_seat
from cogs.delivery.live_message import Content
from cogs.delivery.outbox import Outbox
from cogs.interactions.reply import Reply
from cogs.render.markdown import CardText
from engine.tables.table_state import LAST_VERSION, TableState

# A seat also changes when its table does not, so it has many versions for each of the table's.
_VERSIONS_EACH = 1 << 20
_WATCH_SECONDS = 13 * 60  # it is checked each minute, and a token lasts 15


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
        make_channel = partial(outbox.channel, table.channel_id) if reply.place.is_private else None
        self.current = CurrentMessage(outbox, make_channel, moved, on_shown)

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
        if self.shown >= table.version or self._viewer.has_stopped:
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

    def stop_watching(self, moment: float) -> None:
        """If its time is up at that moment, say so while the token can still edit it."""
        viewer, game = self._viewer, self._table.seated_game
        if viewer.has_stopped or moment < viewer.live_until or not game or game.closed:
            return
        if game.is_watching(self._table.player_of(viewer.user_id), self.page.choice):
            self._viewer = viewer._replace(has_stopped=True)
            self.current.show(self._next_content(self._table))

    def _key_of(self, table: TableState) -> object:
        return table.view_key(table.player_or_newcomer(self._viewer.user_id), self.page.choice)

    def _follows(self, table: TableState) -> bool:
        game, player = table.seated_game, table.player_of(self._viewer.user_id)
        return self._viewer.is_manager or (game is not None and game.follows_play(player))

    def _next_content(self, table: TableState) -> Content:
        if table.version >= self._table.version:  # after a slow hint, `table` may be out of date
            self._table = table
        table = self._table
        self._key = self._key_of(table)
        self._version = max(self._version + 1, table.version * _VERSIONS_EACH)
        draw = partial(draw_seat, table, self._viewer, self.page, self._card)
        return Content(table.table_id, self._version, draw, is_last=table.closed)


def _viewer(reply: Reply) -> Viewer:
    user_id, live_until = reply.member.user_id, created_at(reply.interaction.id) + _WATCH_SECONDS
    is_alone = reply.place.is_private or not reply.may_be_public
    return Viewer(user_id, reply.language, reply.is_manager, is_alone, live_until)
