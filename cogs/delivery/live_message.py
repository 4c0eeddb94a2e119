"""One posted message, kept showing the newest version of what it is given."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from cogs.delivery.background import Background
from cogs.delivery.draw_table import DrawnTable
from cogs.delivery.routes import Channel, Route, Token, is_deleted
from cogs.interactions.reply import Reply
from cogs.request_errors import REQUEST_SECONDS, UNDELIVERED, cause

log = logging.getLogger(__name__)


class Content(NamedTuple):
    table_id: int
    version: int
    draw: Callable[[], DrawnTable]


class LiveMessage:
    """No request waits for another. Where two versions cross, the newest is sent again."""

    def __init__(
        self,
        message_id: int | None,
        shown: int,
        channel: Channel,
        background: Background,
        on_shown: Callable[[int, "LiveMessage"], None],
    ) -> None:
        self.id = message_id  # None until it is posted
        self.shown = shown  # the version on it
        self.deleted = False
        self.token: Token | None = None
        self.channel = channel
        self._background, self._on_shown = background, on_shown
        self._newest: Content | None = None  # kept only while it may have to be sent
        self._sending: list[int] = []  # the versions on their way
        self._crossed = False
        self._busy: tuple[Route, ...] = ()
        self._failed: tuple[Route, ...] = ()  # since the last `show`

    @property
    def routes(self) -> list[Route]:
        """Those that may work, the best first."""
        return [route for route in (self.token, self.channel) if route and route.is_open]

    @property
    def is_idle(self) -> bool:
        return not (self._sending or self._busy)

    def has_or_is_getting(self, version: int) -> bool:
        return self.shown >= version or version in self._sending

    def show(self, content: Content) -> None:
        """Send it in the background. If every route fails, the next call tries them again."""
        self._keep_newest(content)
        self._failed = ()
        self._catch_up()

    async def answer(self, reply: Reply, content: Content) -> None:
        """Send it as the answer to a click on this message, or to the command that posts it."""
        content = self._keep_newest(content)
        self._note_sending(content)
        try:
            view, invitee = content.draw()
            # Tables that shared a commit are drawn in a row, which keeps the CPU's caches warm.
            await asyncio.sleep(0)
            async with asyncio.timeout(REQUEST_SECONDS):
                if reply.interaction.message:
                    await reply.update_view(view)
                else:
                    self.id = await reply.post_view(view, invitee)
            self.token = Token(reply.interaction)
            self._note_shown(content)
        finally:
            self._note_finished(content)
            if self.id:  # a post that seemed to fail may be there, and a click would find it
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
                self._background.start(self._send(route))

    async def _send(self, route: Route) -> None:
        assert self._newest
        content = self._newest
        self._note_sending(content)
        try:
            view, invitee = content.draw()
            if self.id:
                await route.edit(self.id, view)
            else:
                self.id = await route.post(invitee, view=view)
            self._note_shown(content)
        except UNDELIVERED as error:
            route.note_failure(error)
            self._failed += (route,)
            self.deleted = self.deleted or is_deleted(error)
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
        self._on_shown(content.table_id, self)

    def _note_finished(self, content: Content) -> None:
        self._sending.remove(content.version)
        if self._crossed and not self._sending:
            # Nothing says which of them Discord took last.
            assert self._newest
            self._crossed, self.shown = False, min(self.shown, self._newest.version - 1)
