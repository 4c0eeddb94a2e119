"""Of the messages that have been posted to show one thing, the newest is kept up to date."""

from collections.abc import Callable

import discord

from cogs.delivery.live_message import Content, LiveMessage
from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Channel, Token, is_archived
from cogs.interactions.reply import Reply


class CurrentMessage:
    """Each earlier message is retired: it is given `moved`, which has no buttons.

    With no `make_channel` the messages are ephemeral, and only a token reaches them. An archived
    thread refuses every edit, so there the message is posted anew.
    """

    def __init__(
        self,
        outbox: Outbox,
        make_channel: Callable[[], Channel] | None,
        moved: Content,
        on_shown: Callable[[], None],
    ) -> None:
        self._outbox, self._make_channel = outbox, make_channel
        self.is_shared = False  # others play on it, so no ephemeral copy may take its place
        self._moved, self._on_shown = moved, on_shown
        self.message = self._new_message()
        self._posting: tuple[LiveMessage, ...] = ()  # new ones that Discord has yet to confirm
        self._repost: LiveMessage | None = None  # kept between tries, to remember closed routes

    @property
    def is_idle(self) -> bool:
        return self.message.is_idle and all(message.is_idle for message in self._posting)

    def show(self, content: Content) -> None:
        self.message.show(content)
        self._tell_those_posting(content)

    async def post(self, reply: Reply, content: Content) -> None:
        """Answer with a new message."""
        await self._unposted().answer(reply, content, posting=True)

    def post_by(self, token: Token, content: Content) -> None:
        """Post a new message in the background, as a follow-up."""
        message = self._unposted()
        message.token = token.for_followup(private=not self._make_channel)
        message.show(content)

    async def update(self, reply: Reply, content: Content) -> None:
        """Answer a click on any of the messages."""
        self._repost = None  # the thread may be open again, and the click brings a newer token
        try:
            await self._update(reply, content)
        except discord.HTTPException as error:
            if not is_archived(error):
                raise
            if reply.interaction.response.is_done():
                self.post_by(self._outbox.token(reply.interaction), content)
            else:
                await self.post(reply, content)

    async def _update(self, reply: Reply, content: Content) -> None:
        assert reply.clicked
        clicked = reply.clicked.id
        if reply.clicked.flags.ephemeral and self.is_shared and clicked != self.message.id:
            self.show(content)
            await reply.edit(content.draw())
            return
        if clicked < (self.message.id or 0) and not self.message.deleted:
            self.show(content)
            await reply.edit(self._moved.draw())
            return
        if clicked != self.message.id:
            # Its id is new to us: the click came before our post returned, or we restarted.
            unconfirmed = (m for m in (*self._posting, self.message) if m.id is None)
            message = next(unconfirmed, None) or self._new_message()
            message.id = clicked
            self._move_to(message)
        self._tell_those_posting(content)
        await self.message.answer(reply, content)

    def _unposted(self) -> LiveMessage:
        if not self.message.id and self.message.is_idle:
            return self.message
        self._posting += (self._new_message(),)
        return self._posting[-1]

    def _tell_those_posting(self, content: Content) -> None:
        if self._posting:
            self._posting = tuple(message for message in self._posting if not message.is_idle)
            for message in self._posting:
                message.show(content)

    def _post_anew(self, refused: LiveMessage, content: Content) -> bool:
        """False if every route has refused the new post too, as in a locked thread."""
        if refused is not self.message or not all(message.is_idle for message in self._posting):
            return True
        if not self._repost:
            self._repost = self._new_message()
            if refused.token:
                self._repost.token = refused.token.for_followup(private=not self._make_channel)
        self._posting = (self._repost,)
        self._repost.show(content)
        return bool(self._repost.routes)

    def _note_shown(self, message: LiveMessage) -> None:
        if message is self._repost or message is self.message:
            self._repost = None
        if message in self._posting:
            self._posting = tuple(other for other in self._posting if other is not message)
            if message.was_made_private and self.is_shared:
                return
            if (message.id or 0) >= (self.message.id or 0):
                self._move_to(message)
            else:  # a later command's message was confirmed first
                message.show(self._moved)
        if message is self.message:
            self._on_shown()

    def _move_to(self, message: LiveMessage) -> None:
        earlier, self.message = self.message, message
        self._posting = tuple(other for other in self._posting if other is not message)
        if earlier.id != message.id and (earlier.id or not earlier.is_idle):
            earlier.show(self._moved)

    def _new_message(self) -> LiveMessage:
        channel = self._make_channel() if self._make_channel else None
        return LiveMessage(self._outbox, channel, self._note_shown, self._post_anew)
