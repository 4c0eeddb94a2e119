"""The machine's clock is wrong for a while. Only Discord's time counts."""

import asyncio
import re

import pytest

from engine.store.schema import DAY
from tests.process.running_bot import RunningBot, choices, press
from tests.support.loopback import until


@pytest.mark.parametrize(("days", "at_start"), [(40, False), (40, True), (-40, True)])
async def test_a_wrong_clock_stops_no_deadline_and_purges_nothing(
    discord, tmp_path, days, at_start
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, finished = await running.casino()
    await press(ann, finished, "stand")
    bob, idle = await running.casino(channel := finished.channel)
    resting = discord.member("resting")
    menu = (await resting.slash(channel, "privacy")).message
    await resting.click(menu, custom_id="privacy:exclude:7")

    discord.clock.set_machine_error(days * DAY)
    if at_start:
        await running.bot.restart()
    await asyncio.sleep(0.5)  # some sweeps
    collected = await ann.slash(channel, "daily")
    first, _, opened = await running.holdem()
    discord.clock.set_machine_error(0)
    await asyncio.sleep(0.5)

    assert (running.rounds(ann), running.stake(bob)) == (1, 100)
    assert "break" in (await resting.slash(channel, "blackjack", bet="100")).text
    for text in (collected.text, opened.text):
        assert 0 < int(re.search(r"<t:(\d+)", text)[1]) - discord.clock.now() <= DAY
    discord.skip(601)
    await until(lambda: "again" in choices(idle) and running.rounds(first))
