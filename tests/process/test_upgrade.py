"""The real process starts on an earlier release's database, and that release's buttons are pressed.

Each tests/fixtures/release-COMMIT/ has the database, and the buttons and forms that were on show
when it was saved, each at a table of its own. One that is a move has "then": the cards that the
release showed after it, and the member's balance and stake.
"""

import json
import re
import shutil
import time

import pytest

from tests.process.running_bot import RunningBot, cards_on, turn
from tests.support.loopback import Channel, Guild, Message
from tests.support.loopback.exchange import SUBMIT
from tests.support.loopback.message import BUTTON, TEXT_INPUT
from tests.support.loopback.world import ChannelKind
from tests.support.reference import FIXTURES

pytestmark = pytest.mark.parametrize(
    "release", sorted(FIXTURES.glob("release-*")), ids=lambda folder: folder.name
)

# What a poker player's row says after each kind of move. A heads-up fold shows the loss.
_ROW_AFTER = {
    "fold": "folded|−",
    "check": "check",
    "call": "call",
    "raise": "raise|bet",
    "allin": "all-in",
}


async def upgrade(discord, release, folder, *, minutes_later):
    """The running bot, and the saved presses."""
    clock, *presses = json.loads((release / "presses.json").read_text(encoding="utf-8"))
    shutil.copy(release / "database.sqlite3", folder / "croupier.db")
    discord.skip(clock["saved_at"] + 60 * minutes_later - time.time())
    # No clock runs in an unavailable server, so no table moves on before its button is pressed.
    guilds = {press["guild"] for press in presses}
    discord.gateway.guilds += [Guild(number, available=False) for number in guilds]
    return RunningBot(discord, await discord.launch(folder)), presses


async def make(discord, press):
    member = discord.member(press["name"], id=press["user"])
    channel = Channel(ChannelKind.TEXT, Guild(press["guild"]), id=press["channel"])
    button = {"type": BUTTON, "style": 1, "label": "Old", "custom_id": press["custom_id"]}
    row = {"type": 1, "components": [button]}
    message = Message(channel, press["flags"], components=[row], id=press["message"])
    message.post()
    if press["typed"] is None:
        return member, await member.click(message, "Old")
    box = {"type": TEXT_INPUT, "custom_id": "text", "value": press["typed"]}
    data = {"custom_id": press["custom_id"], "components": [{"type": 18, "component": box}]}
    return member, await member.interact(SUBMIT, channel, data, message)


async def balance_and_stake(member, channel):
    return re.findall(r": \*\*([\d,]+)\*\*", (await member.slash(channel, "chips")).text)


def is_staked(poker_move):
    return poker_move["then"]["chips"][1] != "0"


async def stop_cleanly(running):
    assert await running.bot.terminate() == 0
    assert "Traceback" not in running.bot.log, running.bot.log
    assert running.audit().differences == ()
    assert running.sql("SELECT * FROM damaged_tables") == []


async def test_a_button_of_a_hand_in_progress_plays_its_move(discord, release, tmp_path):
    running, presses = await upgrade(discord, release, tmp_path, minutes_later=0)
    moves = [press for press in presses if "then" in press]
    assert len(moves) > 20
    for press in moves:
        member, exchange = await make(discord, press)
        shown, (*_, old_turn, choice) = exchange.message, press["custom_id"].split(":")
        assert shown is exchange.source, press
        assert turn(shown) > int(old_turn), press
        assert cards_on(shown) >= set(press["then"]["cards"]), press
        assert await balance_and_stake(member, shown.channel) == press["then"]["chips"], press
        said = _ROW_AFTER.get(choice.lstrip("+!").partition("-")[0])
        if said and is_staked(press):  # at practice, computers have moved since
            row = rf"\*\*{member.name}\b.*({said}).*{press['typed'] or ''}"
            assert re.search(row, shown.text), (press, shown.text)
    await stop_cleanly(running)


async def test_any_other_button_is_answered_in_private_or_brings_its_table_back(
    discord, release, tmp_path
):
    running, presses = await upgrade(discord, release, tmp_path, minutes_later=0)
    for press in presses:
        if "then" not in press:
            _, exchange = await make(discord, press)
            assert exchange.modal or exchange.ephemeral or exchange.message is exchange.source, (
                press
            )
    await stop_cleanly(running)


async def test_a_staked_hand_that_has_lain_for_over_ten_minutes_is_refunded(
    discord, release, tmp_path
):
    running, presses = await upgrade(discord, release, tmp_path, minutes_later=11)
    at_casino = [press for press in presses if "then" in press and "Casino" in press["on"]]
    at_holdem = [press for press in presses if "then" in press and "Hold'em" in press["on"]]
    at_holdem = [press for press in at_holdem if is_staked(press)]
    assert min(len(at_casino), len(at_holdem)) > 5
    for press in (*at_casino, *at_holdem):
        member, exchange = await make(discord, press)
        assert "Every bet in it was returned" in exchange.text, press
        # A Hold'em player stays seated, with the whole buy-in.
        chips = ["1,000", "0"] if press in at_casino else ["800", "200"]
        assert await balance_and_stake(member, exchange.channel) == chips, press
    await stop_cleanly(running)
