import logging
import threading
from unittest.mock import patch

import pytest

from cogs.app.cog import Cog
from cogs.render.charts import winnings_chart
from cogs.render.components import panel
from engine.text.messages import Verbatim

POINTS = [(1_790_000_000, 0), (1_790_000_600, -250), (1_791_000_000, 1200)]
EDIT = "PATCH", "/webhooks/*"


@pytest.fixture(autouse=True)
def stats_has_a_chart():
    """In place of whatever /stats would post."""
    post_with_chart = Cog.post_with_chart

    async def post(cog, reply, *_):
        chart = winnings_chart(POINTS, "Europe/Berlin", Verbatim("Up 1,200"))
        await post_with_chart(cog, reply, panel(Verbatim("Record")), chart)

    with patch.multiple(Cog, post=post, post_with_chart=post):
        yield


async def test_the_text_is_sent_first_and_the_chart_joins_it(server, alice):
    answer = await alice.run("stats")
    assert "attachment://" not in str(answer.requests[0].json)
    (message,) = server.public
    assert (message.text, message.pictures) == ("Record", ["Up 1,200"])
    assert message.files["chart.png"].startswith(b"\x89PNG")


async def test_a_direct_message_has_it_too(alice):
    assert (await alice.in_dm.open("stats")).pictures == ["Up 1,200"]


async def test_without_attach_files_nothing_is_uploaded(server, alice):
    everyone = server.guild.default_role
    allowed = server.bot.get_guild(server.guild.id).default_role.permissions
    allowed.update(attach_files=False)
    server.env.backend.edit_role(server.guild.id, everyone.id, {"permissions": allowed.value})
    await server.limit_bot(attach_files=False, administrator=False)
    answer = await alice.run("stats")
    assert (answer.message.text, answer.message.pictures, len(answer.requests)) == ("Record", [], 1)


async def test_a_refused_upload_leaves_the_text(server, alice):
    server.fail_next(*EDIT, 403, 50013)
    assert not (await alice.run("stats")).private
    assert [(m.text, m.pictures) for m in server.public] == [("Record", [])]


async def test_a_picture_that_an_edit_cannot_take_follows_the_text(server, alice):
    server.fail_next(*EDIT, 400, 50035)
    await alice.run("stats")
    assert [(m.text, m.pictures) for m in server.public] == [("Record", []), ("", ["Up 1,200"])]


async def test_it_is_drawn_off_the_loop_and_a_fault_there_leaves_the_text(server, alice, caplog):
    threads = []

    def fail(*_):
        threads.append(threading.current_thread())
        raise MemoryError

    with patch("cogs.render.plot.plot", fail):
        assert not (await alice.run("stats")).private
    assert [(m.text, m.pictures) for m in server.public] == [("Record", [])]
    assert [thread is threading.current_thread() for thread in threads] == [False]
    assert [r.levelno for r in caplog.records if "chart" in r.message] == [logging.ERROR]
    caplog.clear()
