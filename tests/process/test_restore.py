"""Take a copy, play on, and go back to the copy, as a host would: with no further step."""

import json
import re
import shutil
import subprocess

import pytest

from engine.store.schema import DAY
from tests.process.running_bot import RunningBot, choices, press
from tests.support.command import croupier
from tests.support.loopback import until


class Host:
    def __init__(self, running, how, folder):
        self.running, self._how, self._copy = running, how, folder / "copy"

    async def take_copy(self):
        running = self.running
        if self._how == "pg_dump":
            subprocess.run(["pg_dump", "--clean", "-f", self._copy, running.url], check=True)
        elif self._how == "backup":
            done = croupier("backup", str(self._copy), env={"DATABASE_URL": running.url})
            assert done.returncode == 0
        else:
            await running.bot.terminate()
            shutil.copy(running.database.path, self._copy)
            await running.bot.restart()

    async def restore(self, after):
        running = self.running
        await running.bot.terminate()
        running.discord.skip(after)
        self.put_back()
        await running.bot.restart()

    def put_back(self):
        if self._how == "pg_dump":
            load = ["psql", "-1", "-v", "ON_ERROR_STOP=1", "-f", self._copy, self.running.url]
            subprocess.run(load, check=True, capture_output=True)
        else:
            shutil.copy(self._copy, self.running.database.path)


@pytest.fixture(params=["cp", "backup", "pg_dump"])
async def host(request, discord, tmp_path):
    env = {}
    if request.param == "pg_dump":
        env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    running = RunningBot(discord, await discord.launch(tmp_path, env))
    yield Host(running, request.param, tmp_path)
    await running.check()


def next_commitment(table):
    return re.search(r"Next deal\n-# (\w+)", table.text)[1]


async def in_privacy_menu(member, channel, *labels):
    menu = (await member.slash(channel, "privacy")).message
    for label in labels:
        await member.click(menu, label)


async def test_last_nights_copy_deals_no_seed_again_and_replays_no_hand(host, discord):
    running, ann = host.running, discord.member("ann")
    between = (await ann.slash(discord.guild().channel(), "poker")).message
    bob, playing = await running.casino()
    await host.take_copy()
    await press(bob, playing, "stand")
    commitments = [next_commitment(between)]
    for _ in range(2):
        await press(ann, between, "again")
        await host.restore(after=DAY)
        await until(lambda: "has a new deck" in between.text and not playing.buttons)
        await until(lambda: running.saved(between).game.next_deck.commitment[:32] in between.text)
        commitments.append(next_commitment(between))
        assert ("called off" in playing.text, running.balance(bob)) == (True, 1000)
    await press(ann, between, "again")
    ((saved,),) = running.sql("SELECT round FROM history ORDER BY id DESC LIMIT 1")
    (deck,) = json.loads(bytes(saved))["decks"]
    assert (len(set(commitments)), deck.get("announced", False)) == (3, False)


async def test_a_recent_copy_is_given_away_by_a_press_from_a_later_turn(host):
    running = host.running
    first, second, table = await running.holdem()
    await host.take_copy()
    await running.reopen_seat(first, table)
    await running.reopen_seat(second, table)
    await running.play(first, "call")
    await running.offers(second, "check")
    await host.restore(after=0)
    await press(second, running.seats[second], "check")
    await until(lambda: "called off" in table.text)
    assert [running.stake(member) for member in (first, second)] == [200, 200]


async def test_breaks_and_deletions_since_the_copy_still_hold(host, discord, tmp_path):
    running, channel = host.running, discord.guild().channel()
    (resting, _), (deleted, table), (returned, _) = [await running.casino(channel) for _ in "abc"]
    await press(deleted, table, "stand")
    await in_privacy_menu(returned, channel, "Delete", "Delete everything")
    await returned.slash(channel, "poker")
    await host.take_copy()
    newcomer = discord.member("newcomer")
    for member in (resting, newcomer):
        await in_privacy_menu(member, channel, "Take a break", "1 week", "Start a break of 1 week")
    await in_privacy_menu(deleted, channel, "Delete", "Delete everything")

    await host.restore(after=0)
    assert running.sql(f"SELECT * FROM wallets WHERE user_id = {deleted.id}") == []
    assert (running.rounds(deleted), running.rounds(returned), running.stake(resting)) == (0, 1, 0)
    for member in (resting, newcomer):
        assert "taking a break" in (await member.slash(channel, "blackjack", bet="10")).message.text
    await deleted.slash(channel, "poker")
    await running.bot.restart()
    assert running.rounds(deleted) == 1
    (log,) = tmp_path.rglob("breaks-and-deletions.jsonl")
    assert [m for m in (resting, deleted, returned) if str(m.id) in log.read_text()] == []


@pytest.mark.parametrize("host", ["pg_dump"], indirect=True)
async def test_a_dump_that_is_loaded_under_a_running_bot_is_safe_too(host, discord):
    running, leases = host.running, "SELECT max(expires_at) FROM markers"
    ann, table = await running.casino()
    await host.take_copy()
    dumped = running.sql(leases)
    await press(ann, table, "stand")
    await in_privacy_menu(ann, table.channel, "Take a break", "1 week", "Start a break of 1 week")
    discord.skip(700)
    await until(lambda: running.sql(leases) > dumped)
    host.put_back()
    await until(lambda: "now made" in running.bot.log)
    await until(lambda: running.bot.log.count("Connected as") == 2)
    assert (running.balance(ann), running.stake(ann)) == (1000, 0)


async def test_a_stopped_bots_file_that_is_moved_keeps_its_hands(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, table = await running.casino()
    await running.bot.terminate()
    moved = running.database.path.rename(tmp_path / "moved.db")
    running.bot.env["DATABASE_URL"] = f"sqlite:///{moved}"
    await running.bot.restart()
    await press(ann, table, "stand")
    assert ("again" in choices(table), "♻️" in table.text) == (True, False)
