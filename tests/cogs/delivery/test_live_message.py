"""Discord may apply edits in another order than the one in which its answers arrive."""

import asyncio

import pytest

from cogs.delivery.live_message import Content, LiveMessage
from cogs.delivery.outbox import Outbox
from cogs.render.rendered import Rendered


class HeldRoute:
    """Holds each edit until the test answers it."""

    is_open = True

    def __init__(self, sent):
        self.sent, self.answer = sent, asyncio.Event()

    async def show(self, message_id, rendered):
        self.sent.append(rendered.content)
        await self.answer.wait()
        return message_id


def version(number):
    return Content(1, number, lambda: Rendered(content=f"version {number}"))


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.fixture
def sent():
    return []


@pytest.fixture
async def message(sent):
    message = LiveMessage(outbox := Outbox(), HeldRoute(sent), lambda _: None, lambda *_: False)
    message.id = 7
    yield message
    await outbox.close()


@pytest.mark.parametrize("order", [("channel", "token"), ("token", "channel")], ids="-then-".join)
async def test_the_newest_is_sent_again_after_two_edits_crossed(message, sent, order):
    message.show(version(1))
    await settle()
    message.token = HeldRoute(sent)
    message.show(version(2))
    await settle()
    for route in order:
        getattr(message, route).answer.set()
        await settle()
    assert sent == ["version 1", "version 2", "version 2"]
    assert (message.shown, message.is_idle) == (2, True)


async def test_edits_that_do_not_cross_are_sent_once_and_only_the_newest_waits(message, sent):
    for number in (1, 2, 3):
        message.show(version(number))
        await settle()
    message.channel.answer.set()
    await settle()
    assert sent == ["version 1", "version 3"]
