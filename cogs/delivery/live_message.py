"""One posted message, kept showing the newest version of what it is given."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from cogs.api.request_errors import REQUEST_SECONDS, UNDELIVERED, cause
from cogs.delivery.draw_table import DrawnTable
from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Channel, Route, Token, is_archived, is_deleted
from cogs.interactions.reply import Reply

log = logging.getLogger(__name__)


class Content(NamedTuple):
    table_id: int
    version: int
    draw: Callable[[], DrawnTable]
    is_last: bool = False  # so nothing will be shown later that could make up for a failure


class LiveMessage:
    """No request waits for another. Where two versions cross, the newest is sent again."""

    def __init__(
        self,
        outbox: Outbox,
        channel: Channel | None,
        on_shown: Callable[["LiveMessage"], None],
        on_archived: Callable[["LiveMessage", Content], bool],
    ) -> None:
        """`on_archived` is told what an archived thread refused, and says if it may yet reopen."""
        self.id: int | None = None  # until it is posted
        self.shown = 0  # the version on it
        self.deleted = False
        self.token: Token | None = None
        self.channel = channel
        self._outbox, self._on_shown, self._on_archived = outbox, on_shown, on_archived
        self._newest: Content | None = None  # kept only while it may have to be sent
        self._sending: list[int] = []  # the versions on their way
        self._answering = 0  # the latest of those that answers a click
        self._crossed = False
        self._busy: tuple[Route, ...] = ()
        self._failed: tuple[Route, ...] = ()  # since the last `show`
        self._will_retry = False

    @property
    def routes(self) -> list[Route]:
        """Those that may work, the best first."""
        return [route for route in (self.token, self.channel) if route and route.is_open]

    @property
    def is_idle(self) -> bool:
        return not (self._sending or self._busy)

    def is_up_to(self, version: int) -> bool:
        """An answer that is on its way counts. Any other request may be in for a long wait."""
        return max(self.shown, self._answering) >= version

    def show(self, content: Content) -> None:
        """Send it in the background. If every route fails, the next call tries them again."""
        self._keep_newest(content)
        self._failed = ()
        self._catch_up()

    async def answer(self, reply: Reply, content: Content, *, posting: bool = False) -> None:
        """Send it as the answer to a click on this message, or to whatever posts it."""
        content = self._keep_newest(content)
        self._note_sending(content)
        self._answering, token = content.version, self._outbox.token(reply.interaction)
        try:
            view, invitation = content.draw()
            await _let_others_draw()
            async with asyncio.timeout(REQUEST_SECONDS):
                if not posting:
                    await reply.update_view(view)
                elif not self.channel:
                    self.id, is_original = await reply.send_privately({"view": view})
                    token = self._outbox.token(reply.interaction, is_original=is_original)
                else:
                    # Kept first: if the post times out but arrived, this token can still edit it.
                    self.token = token
                    self.id = await reply.post_view(view, invitation)
            self.token = token
            self._note_shown(content)
        finally:
            self._answering = 0
            self._note_finished(content)
            self._catch_up()

    def _keep_newest(self, content: Content) -> Content:
        if self._newest is None or content.version >= self._newest.version:
            self._newest = content
        return self._newest

    def _catch_up(self) -> None:
        if self._newest is None:
            return
        if self.shown >= self._newest.version:
            if self.is_idle:
                self._newest = None
        elif self.id or self.is_idle:  # never post twice
            route = next((route for route in self.routes if route not in self._failed), None)
            if route and route not in self._busy:
                self._busy += (route,)
                self._outbox.start(self._send(route))
            elif not route and self._newest.is_last and not self._will_retry:
                self._will_retry = True
                self._outbox.try_later(self._retry)

    def _retry(self) -> bool:
        if self._newest is None or not self.routes:
            return False
        self.show(self._newest)
        return True

    async def _send(self, route: Route) -> None:
        assert self._newest
        content = self._newest
        self._note_sending(content)
        try:
            view, invitation = content.draw()
            await _let_others_draw()
            self.id = await route.show(self.id, view, invitation.user_id if invitation else None)
            self._note_shown(content)
        except UNDELIVERED as error:
            if self.id and is_archived(error) and self._on_archived(self, self._newest):
                self._failed = tuple(self.routes)  # each would be told the same
            else:
                route.note_failure(error)
                self._failed += (route,)
            self.deleted = self.deleted or (self.id is not None and is_deleted(error))
            level = logging.WARNING if route is self.channel else logging.DEBUG
            log.log(level, "Could not show table %d: %s", content.table_id, cause(error))
        finally:
            self._note_finished(content)
            self._busy = tuple(busy for busy in self._busy if busy is not route)
        self._catch_up()

    def _note_sending(self, content: Content) -> None:
        self._crossed = self._crossed or any(sent != content.version for sent in self._sending)
        self._sending.append(content.version)

    def _note_shown(self, content: Content) -> None:
        self.shown = content.version
        self._on_shown(self)

    def _note_finished(self, content: Content) -> None:
        self._sending.remove(content.version)
        if self._crossed and not self._sending:
            # Nothing says which of them Discord took last.
            assert self._newest
            self._crossed, self.shown = False, min(self.shown, self._newest.version - 1)


async def _let_others_draw() -> None:
    """Drawing in a row keeps the CPU's caches warm, and a click's own answer then goes first."""
    await asyncio.sleep(0)
