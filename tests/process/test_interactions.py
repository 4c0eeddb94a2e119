"""What Discord sends with an interaction, and how soon it must be answered."""

import json

import pytest

from cogs.api.clock import now
from engine.store.members import Member
from tests.process.running_bot import choices
from tests.support.loopback import Callback, until
from tests.support.veteran import make_veteran

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEW_KIND = 99  # of channel, which discord.py does not know


@pytest.fixture
def send_without(running, monkeypatch):
    def send_without(*fields):
        deliver = running.discord.deliver

        def deliver_less(exchange):
            if exchange.payload["member"]["user"]["username"] == "bob":
                for name in fields:
                    del exchange.payload[name]
            deliver(exchange)

        monkeypatch.setattr(running.discord, "deliver", deliver_less)

    return send_without


@pytest.mark.parametrize("missing", ["channel_id", "channel"])
async def test_each_channel_of_a_new_kind_has_its_own_table(running, send_without, missing):
    send_without(missing)
    bob, guild, tables = running.discord.member("bob"), running.discord.guild(), []
    for channel in (guild.channel(), guild.channel()):
        channel.kind = NEW_KIND
        tables.append((await bob.slash(channel, "blackjack", rules="classroom")).message)
        assert running.saved(tables[-1]).channel_id == channel.id
        assert (await bob.click(tables[-1], "Shuffle")).callback is not Callback.MESSAGE
    running.discord.expire_tokens()
    running.discord.skip(601)
    await until(lambda: all("again" in choices(table) for table in tables))


async def test_a_command_from_no_channel_is_refused(running, send_without):
    send_without("channel_id", "channel")
    bob = running.discord.member("bob")
    answer = await bob.slash(running.discord.guild().channel(), "blackjack", bet="100")
    assert (answer.ephemeral, "which channel" in answer.text, running.stake(bob)) == (True, True, 0)


@pytest.mark.parametrize(("rounds", "is_large"), [(0, False), (150, True)])
async def test_only_a_file_over_100_kb_waits_for_a_defer(running, rounds, is_large):
    ann, guild = running.discord.member("ann"), running.discord.guild()
    veteran = Member(ann.id, "ann")
    make_veteran(running.url, veteran, [guild.id], now(), movements=0, rounds=rounds)
    panel = (await ann.slash(guild.channel(), "privacy")).message
    answer = await ann.click(panel, "Download")
    (data,) = answer.message.files.values()
    assert (len(data) > 100_000, answer.ephemeral) == (is_large, True)
    was_slow = answer.latency > 0.5  # any answer may be deferred on a busy machine
    assert (answer.callback is Callback.DEFER) == is_large or (was_slow and not is_large)
    assert json.loads(data)
