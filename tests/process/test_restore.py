"""Back up, play on, and go back to the backup, as a host would."""

import re
import shutil

from tests.process.running_bot import RunningBot, choices, press
from tests.support.command import croupier
from tests.support.loopback import until


def next_commitment(table):
    return re.search(r"Next deal\n-# (\w+)", table.text)[1]


async def test_a_restored_backup_deals_new_decks_every_time_and_says_why(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, between = await running.casino()
    await press(ann, between, "stand")
    bob, playing = await running.casino()
    backup = tmp_path / "backup.sqlite3"
    assert croupier("backup", str(backup), env={"DATABASE_URL": running.url}).returncode == 0
    await press(bob, playing, "stand")
    commitments = [next_commitment(between)]

    for number in range(2):
        await press(ann, between, "again")
        if "again" not in choices(between):  # a blackjack ends the round on the deal
            assert f"This deal\n-# {commitments[-1]}" in between.text
        await running.bot.terminate()
        restored = shutil.copy(backup, tmp_path / f"restored-{number}")
        running.bot.env["DATABASE_URL"] = f"sqlite:///{restored}"
        edits = between.edits  # the last restore's notice may still be on show
        await running.bot.restart()
        await until(lambda edits=edits: between.edits > edits)
        await until(lambda: "restored from a backup" in between.text and not playing.buttons)
        commitments.append(next_commitment(between))
        running = RunningBot(discord, running.bot)
        assert ("called off" in playing.text, running.balance(bob)) == (True, 1000)
    assert len(set(commitments)) == 3
    await running.check()


async def test_a_stopped_bots_file_that_is_moved_keeps_its_hands(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, table = await running.casino()
    await running.bot.terminate()
    moved = running.database.path.rename(tmp_path / "moved.db")
    running.bot.env["DATABASE_URL"] = f"sqlite:///{moved}"
    await running.bot.restart()
    await press(ann, table, "stand")
    assert ("again" in choices(table), "backup" in table.text) == (True, False)


async def test_a_backup_that_is_copied_over_a_crashed_database_is_not_mixed_with_it(
    discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, table = await running.casino()
    backup = tmp_path / "backup.sqlite3"
    assert croupier("backup", str(backup), env={"DATABASE_URL": running.url}).returncode == 0
    await press(ann, table, "stand")
    running.bot.kill()
    shutil.copy(backup, running.database.path)
    await running.bot.restart()
    await until(lambda: "called off" in table.text)
    assert (running.balance(ann), running.sql("PRAGMA integrity_check")) == (1000, [("ok",)])
