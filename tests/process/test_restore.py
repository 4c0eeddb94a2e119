"""Take a copy, play on, and go back to the copy, as a host would: with no further step."""

import json
import re
import shutil
import subprocess
from itertools import pairwise

import psycopg
import pytest

from engine.store.db.upgrade import open_database
from engine.store.schema import DAY
from tests.process.running_bot import RunningBot, choices, press
from tests.support.command import croupier
from tests.support.loopback import until, world

A_BREAK = "Take a break", "1 week", "Start a break of 1 week"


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
            load = ["psql", "-v", "ON_ERROR_STOP=1", "-f", self._copy, self.running.url]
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
        await in_privacy_menu(member, channel, *A_BREAK)
    await in_privacy_menu(deleted, channel, "Delete", "Delete everything")

    await host.restore(after=0)
    assert running.sql(f"SELECT * FROM wallets WHERE user_id = {deleted.id}") == []
    assert (running.rounds(deleted), running.rounds(returned), running.stake(resting)) == (0, 1, 0)
    for member in (resting, newcomer):
        assert "taking a break" in (await member.slash(channel, "blackjack", bet="10")).message.text
    await deleted.slash(channel, "poker")
    await running.bot.restart()
    assert running.rounds(deleted) == 1
    (log,) = tmp_path.rglob("breaks-and-deletions/*")
    names = " ".join(file.name for file in log.iterdir())
    assert "deletion-" in names
    assert [m for m in (resting, deleted, returned) if str(m.id) in names] == []


@pytest.mark.parametrize("host", ["pg_dump"], indirect=True)
async def test_a_dump_that_is_loaded_under_a_running_bot_is_safe_too(host, discord):
    running, leases = host.running, "SELECT max(expires_at) FROM markers"
    ann, table = await running.casino()
    await host.take_copy()
    dumped = running.sql(leases)
    await press(ann, table, "stand")
    await in_privacy_menu(ann, table.channel, *A_BREAK)
    discord.skip(700)
    await until(lambda: running.sql(leases) > dumped)
    host.put_back()
    await until(lambda: "now made" in running.bot.log)
    await until(lambda: running.bot.log.count("Connected as") == 2)
    assert (running.balance(ann), running.stake(ann)) == (1000, 0)


@pytest.mark.parametrize("host", ["pg_dump"], indirect=True)
async def test_a_bot_waits_for_the_end_of_a_restore_whether_it_ran_or_starts(host, tmp_path):
    running, bot = host.running, host.running.bot
    ann, table = await running.casino()
    await press(ann, table, "stand")
    await host.take_copy()
    await in_privacy_menu(ann, table.channel, "Delete", "Delete everything")
    dump = re.sub(r"(?m)^\\(un)?restrict .*", "", (tmp_path / "copy").read_text())
    marks = ["COPY public.croupier_version", "COPY public.wallets", "CREATE INDEX weekly_nets"]
    cuts = [0, *map(dump.index, marks), None]
    first, second, third, last = (dump[start:end] for start, end in pairwise(cuts))

    def load(part):
        psql = ["psql", "-v", "ON_ERROR_STOP=1", running.url]
        subprocess.run(psql, input=part, text=True, check=True, capture_output=True)

    load(first)
    await until(lambda: "Waiting for the restore to end" in bot.log)
    load(second)
    await until(lambda: "it lacks keys or indexes" in bot.log)
    load(third)
    bot.kill()
    bot.spawn()
    await until(lambda: bot.log.count("Waiting for the restore to end") == 2, timeout=60)
    assert (running.rounds(ann), bot.log.count("Using the database")) == (1, 1)
    load(last)
    await bot.ready()
    assert running.sql(f"SELECT * FROM wallets WHERE user_id = {ann.id}") == []
    assert "lacked 1 break or deletion, now made" in bot.log


async def test_a_start_waits_for_a_restore_in_one_transaction_into_an_empty_database(
    discord, postgres_url, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path, {"DATABASE_URL": postgres_url}))
    await running.bot.terminate()
    running.sql("ALTER SCHEMA public RENAME TO dump; CREATE SCHEMA public")
    with psycopg.connect(postgres_url) as restore:
        for (name,) in running.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'dump'"):
            restore.execute(f"ALTER TABLE dump.{name} SET SCHEMA public")
        running.bot.spawn()
        await until(lambda: "Waiting for the restore to end" in running.bot.log, timeout=60)
    await running.bot.ready()


@pytest.mark.parametrize("how", [shutil.copy, shutil.move])
async def test_a_file_that_is_put_back_under_a_running_bot_stops_it_and_stays_whole(
    discord, tmp_path, how
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, _ = await running.casino()
    await Host(running, "backup", tmp_path).take_copy()
    bob, _ = await running.casino()
    copied = (tmp_path / "copy").read_bytes()
    how(tmp_path / "copy", running.database.path)
    assert await running.bot.exited() == 75
    assert "was replaced or removed" in running.bot.log.splitlines()[-1]
    assert running.database.path.read_bytes() == copied
    await running.bot.restart()
    balances = dict(running.sql("SELECT user_id, balance FROM wallets"))
    assert (balances[ann.id], balances.get(bob.id)) == (900, None)


async def test_an_earlier_copy_of_the_folder_laid_over_it_undoes_no_break(discord, tmp_path):
    settings = {"DATABASE_URL": f"sqlite:///{tmp_path}/data/cards.db"}
    running = RunningBot(discord, await discord.launch(tmp_path, settings))
    channel, ann, bob = discord.guild().channel(), discord.member("ann"), discord.member("bob")
    await in_privacy_menu(ann, channel, *A_BREAK)
    shutil.copytree(tmp_path / "data", tmp_path / "copy", ignore=shutil.ignore_patterns("*backups"))
    await in_privacy_menu(bob, channel, *A_BREAK)
    await running.bot.terminate()
    shutil.copytree(tmp_path / "copy", tmp_path / "data", dirs_exist_ok=True)
    await running.bot.restart()
    assert "taking a break" in (await bob.slash(channel, "blackjack", bet="10")).message.text


@pytest.mark.parametrize("host", ["pg_dump"], indirect=True)
async def test_a_wiped_disk_learns_of_breaks_and_deletions_from_the_database(host, tmp_path):
    running = host.running
    (resting, table), (deleted, _) = await running.casino(), await running.casino()
    await host.take_copy()
    await resting.slash(table.channel, "daily")
    await in_privacy_menu(resting, table.channel, *A_BREAK)
    await in_privacy_menu(deleted, table.channel, "Delete", "Delete everything")
    await running.bot.terminate()
    shutil.rmtree(log := next(tmp_path.rglob("breaks-and-deletions")))
    await running.bot.restart()
    assert len(list(log.glob("*/*"))) == 3, "the two and a deleted wallet, but not /daily"
    await host.restore(after=0)
    assert running.sql(f"SELECT * FROM wallets WHERE user_id = {deleted.id}") == []
    assert running.stake(resting) == 0
    assert "lacked 2 breaks or deletions" in running.bot.log


async def test_another_application_or_database_in_the_folder_has_its_own_deletions(
    discord, tmp_path, monkeypatch
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, table = await running.casino()
    await running.bot.terminate()
    copy = shutil.copy(running.database.path, tmp_path / "test.db")
    with monkeypatch.context() as patch:
        patch.setitem(world.APPLICATION, "id", "7")
        test_bot = await discord.launch(tmp_path, {"DATABASE_URL": f"sqlite:///{copy}"})
        await in_privacy_menu(ann, table.channel, "Delete", "Delete everything")
        await test_bot.terminate()
        afresh = open_database(f"sqlite:///{tmp_path}/afresh.db")
        test_bot.env["DATABASE_URL"] = f"sqlite:///{afresh.path}"
        await test_bot.restart()
        await test_bot.terminate()
    await running.bot.restart()
    assert (running.stake(ann), "now made" in test_bot.log) == (100, False)


async def test_a_stopped_bots_file_that_is_moved_keeps_its_hands(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, table = await running.casino()
    await running.bot.terminate()
    moved = running.database.path.rename(tmp_path / "moved.db")
    running.bot.env["DATABASE_URL"] = f"sqlite:///{moved}"
    await running.bot.restart()
    await press(ann, table, "stand")
    assert ("again" in choices(table), "♻️" in table.text) == (True, False)
