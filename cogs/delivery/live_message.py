"""One posted message, kept showing the newest version of what it is given."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from cogs.api.request_errors import REQUEST_SECONDS, UNDELIVERED, cause
from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Channel, Route, Token, is_archived, is_deleted
from cogs.interactions.reply import Reply
from cogs.render.rendered import Rendered

log = logging.getLogger(__name__)


class Content(NamedTuple):
    table_id: int
    version: int
    draw: Callable[[], Rendered]
    is_last: bool = False  # no later version will come, so a failure to send it is retried


class LiveMessage:
    """No request waits for another. Where two versions cross, the newest is sent again."""

    def __init__(
        self,
        outbox: Outbox,
        channel: Channel | None,
        on_shown: Callable[["LiveMessage"], None],
        on_archived: Callable[["LiveMessage", Content], bool],
    ) -> None:
        """`on_archived` reposts what an archived thread refused. It returns False if it cannot."""
        self.id: int | None = None  # None until it is posted
        self.shown = 0  # the version on it
        self.deleted = False
        self.was_made_private = False  # by Discord, though it was meant for everyone
        self.nonce: str | None = None  # keeps the channel from taking its post twice
        self.token: Token | None = None
        self.channel = channel
        self._outbox, self._on_shown, self._on_archived = outbox, on_shown, on_archived
        self._newest: Content | None = None  # kept only while it may have to be sent
        self._sending: list[int] = []  # the versions on their way
        self._answering = 0  # the version on its way as an interaction's answer
        self._crossed = False  # different versions have been on their way at once
        self._busy: tuple[Route, ...] = ()  # the routes with a request on its way
        self._failed: tuple[Route, ...] = ()  # those that have failed since the last `show`
        self._will_retry = False

    @property
    def routes(self) -> list[Route]:
        """The open routes, the best first."""
        return [route for route in (self.token, self.channel) if route and route.is_open]

    @property
    def is_idle(self) -> bool:
        return not (self._sending or self._busy)

    def is_up_to(self, version: int) -> bool:
        """An answer on its way counts. A background edit does not: it may be rate limited."""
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
            rendered = await _draw(content)
            async with asyncio.timeout(REQUEST_SECONDS):
                if not posting:
                    await reply.edit(rendered)
                else:
                    if self.channel and not (
                        reply.clicked and reply.interaction.response.is_done()
                    ):
                        self.token = token  # if the post arrives but times out, it can be edited
                    post = reply.post if self.channel else reply.post_privately
                    self.id, is_original = await post(rendered)
                    self.was_made_private = reply.was_made_private
                    token = self._outbox.token(reply.interaction, is_original=is_original)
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
            rendered = await _draw(content)
            if self.id is None and isinstance(route, Channel):
                self.id = await route.post(rendered, nonce=self.nonce)
            else:
                self.id = await route.show(self.id, rendered)
            self._note_shown(content)
        except UNDELIVERED as error:
            if self.id and is_archived(error) and self._on_archived(self, self._newest):
                self._failed = tuple(self.routes)  # every route would get the same error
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
            # Discord may have applied an older one last, so have the newest sent again.
            assert self._newest
            self._crossed, self.shown = False, min(self.shown, self._newest.version - 1)


async def _draw(content: Content) -> Rendered:
    """Then yields once, so that a move's messages are sent in the order that they were drawn."""
    rendered = content.draw()
    await asyncio.sleep(0)
    return rendered
