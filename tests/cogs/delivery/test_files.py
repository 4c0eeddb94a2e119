"""Whichever way a message travels, it carries its files. No game draws one, so these tests do."""

import pytest

from cogs.render.rendered import Rendered
from cogs.render.screen_layout import ScreenLayout
from cogs.render.seat_layout import SeatLayout
from engine.games.common import SOLO_SECONDS

GALLERY = 12
ARCHIVED = 400, 50083


def with_image(rendered, image):
    gallery = {"type": GALLERY, "items": [{"media": {"url": "attachment://chart.png"}}]}
    return rendered._replace(components=[*rendered.components, gallery], files={"chart.png": image})


@pytest.fixture
def draw(monkeypatch):
    """Call it with the image that every table and seat is to show from then on, or with None."""
    originals = {layout: layout.draw for layout in (ScreenLayout, SeatLayout)}

    def draw(image):
        def drawn(layout, language):
            rendered = originals[type(layout)](layout, language)
            return with_image(rendered, image) if image else rendered

        for layout in originals:
            monkeypatch.setattr(layout, "draw", drawn)

    return draw


@pytest.fixture
async def table(server, alice, draw):
    server.deal("2S 3S 4S 5S")
    draw(b"first")
    return await alice.open("blackjack")


async def test_an_answer_and_an_update_each_carry_theirs_in_one_request(table, alice, draw):
    assert table.files == {"chart.png": b"first"}
    draw(b"second")
    assert len((await alice.press(table, "Hit")).requests) == 1
    assert table.files == {"chart.png": b"second"}


async def test_an_update_with_no_file_removes_the_old_one_in_one_request(table, alice, draw):
    draw(None)
    assert len((await alice.press(table, "Hit")).requests) == 1
    assert table.files == {}


async def test_a_large_file_is_uploaded_after_a_defer(alice, draw):
    draw(first := b"1" * 100_001)
    opened = await alice.run("blackjack", rules="classroom")
    assert (opened.deferred, opened.message.files) == (True, {"chart.png": first})
    draw(second := b"2" * 100_001)
    assert (await alice.press(opened.message, "Shuffle")).deferred
    assert opened.message.files == {"chart.png": second}


@pytest.mark.parametrize("image", [b"second", None])
@pytest.mark.parametrize("route", ["/webhooks/", "/channels/"])
async def test_a_background_edit_replaces_or_removes_it(server, table, draw, route, image):
    if route == "/channels/":
        await server.restart()  # which loses the token
    draw(image)
    start = len(server.requests)
    await server.wait(SOLO_SECONDS + 2)
    assert [request.path.startswith(route) for request in server.requests[start:]] == [True]
    assert table.files == ({"chart.png": image} if image else {})


async def test_a_seat_that_is_a_follow_up_is_posted_and_edited_with_it(alice, bob, draw):
    draw(b"first")
    table = await alice.open("poker", game="holdem")
    assert alice.seat.files == {"chart.png": b"first"}
    draw(b"second")
    await bob.press(table, "Join")
    assert alice.seat.files == {"chart.png": b"second"}


async def test_a_repost_after_a_refused_edit_has_it(server, table, draw):
    draw(b"second")
    server.fail_next("PATCH", "/webhooks/*", *ARCHIVED)
    await server.wait(SOLO_SECONDS + 2)
    assert [message.files for message in server.public] == [{}, {"chart.png": b"second"}]


@pytest.mark.parametrize("may_post", [True, False])
async def test_an_announcement_has_it_by_either_route(server, manager, monkeypatch, may_post):
    post = server.bot.outbox.announce

    async def post_with_image(channel_id, rendered, nonce):
        await post(channel_id, with_image(rendered, b"podium"), nonce)

    monkeypatch.setattr(server.bot.outbox, "announce", post_with_image)
    await manager.run("settings change", seasons="manual")
    if not may_post:
        server.fail_next("POST", "/channels/*", 403, 50013)
    await manager.press(await manager.open("settings end_season"), "End the season")
    for _ in range(3):
        await server.wait(2)
    assert [message.files for message in server.public] == [{"chart.png": b"podium"}]


def test_each_request_reads_a_file_from_its_start():
    rendered = Rendered(content="Here.", files={"hand.phh": b"variant"})
    uploads = [rendered.as_post()["files"], *(rendered.as_edit()["attachments"] for _ in range(2))]
    assert [file.fp.read() for (file,) in uploads] == [b"variant"] * 3
