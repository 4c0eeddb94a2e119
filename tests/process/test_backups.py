"""SQLite's own backups, and a copy that is put back after a crash."""

import os
import shutil
import sys

import pytest

from engine.store.db import backups
from engine.store.db.database import Database
from engine.store.db.upgrade import open_database, revision_of
from engine.store.schema import DAY
from tests.process.running_bot import RunningBot, press
from tests.support.loopback import Loopback, until
from tests.support.reference import FIXTURES, ROOT


async def finish_a_round(running):
    ann, table = await running.casino()
    await press(ann, table, "stand")
    return ann


@pytest.mark.parametrize("taken", ["between runs", "while it ran"])
async def test_a_copy_beside_the_log_of_a_crash_opens_as_that_copy(discord, tmp_path, taken):
    running = RunningBot(discord, await discord.launch(tmp_path))
    path, ann = running.database.path, await finish_a_round(running)
    if taken == "between runs":
        await running.bot.terminate()
        copy = shutil.copy(path, tmp_path / "copy")
        await running.bot.restart()
    else:
        await until(lambda: not (tmp_path / "croupier.db-wal").stat().st_size, timeout=60)
        copy = shutil.copy(path, tmp_path / "copy")
        await until(lambda: path.stat().st_mtime > copy.stat().st_mtime, timeout=60)
    bob = await finish_a_round(running)
    running.bot.kill()
    shutil.copy(copy, path)
    await running.bot.restart()
    assert (running.rounds(ann), running.rounds(bob)) == (1, 0)
    assert running.sql("PRAGMA integrity_check") == [("ok",)]

    cat = await finish_a_round(running)
    await running.bot.restart()
    assert running.rounds(cat) == 1, "a crash's own log is replayed"
    await running.check()


async def test_a_damaged_file_is_refused_and_the_backup_that_is_named_starts(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    path = running.database.path
    (backup,) = await until(lambda: backups.listed(path))
    await finish_a_round(running)
    running.bot.kill()
    ((page,),) = running.sql("SELECT rootpage FROM sqlite_master WHERE name = 'damaged_tables'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
    running.bot.spawn()
    assert await running.bot.exited() == 75
    assert f"The newest backup is {backup.file}." in running.bot.log.splitlines()[-1]
    shutil.copy(backup.file, path)
    await running.bot.restart()
    await running.check()


async def test_the_bot_backs_up_before_it_migrates_and_daily_and_keeps_a_week(tmp_path):
    path = shutil.copy(FIXTURES / "database-2.sqlite3", tmp_path / "croupier.db")

    def kinds():
        return sorted(each.kind for each in backups.listed(path))

    async with Loopback(deadline=30, haste=1000) as discord:
        await discord.launch(tmp_path)
        await until(lambda: kinds() == ["daily", "schema-2"])
        assert "2" in {revision_of(Database(str(each.file))) for each in backups.listed(path)}
        discord.skip(DAY)
        await until(lambda: kinds() == ["daily", "daily", "schema-2"], timeout=60)
        discord.skip(6 * DAY + 60)
        await until(lambda: kinds() == ["daily", "daily"], timeout=60)


async def test_a_failed_daily_backup_is_logged_and_play_goes_on(discord, tmp_path):
    (tmp_path / "croupier.db-backups").touch()
    running = RunningBot(discord, await discord.launch(tmp_path))
    await until(lambda: "ERROR   cogs.app.backups: The daily backup failed" in running.bot.log)
    await running.check()


@pytest.mark.parametrize("suffix", ["", "-shm"])
async def test_a_read_only_file_is_refused_by_name(discord, tmp_path, suffix):
    python = tmp_path / "python"
    drop = "setpriv --bounding-set=-dac_override" if os.geteuid() == 0 else ""  # root writes all
    python.write_text(f'#!/bin/sh\nexec {drop} {sys.executable} "$@"\n')
    python.chmod(0o700)
    path = open_database(f"sqlite:///{tmp_path}/croupier.db").path
    (file := path.with_name(path.name + suffix)).touch()
    file.chmod(0o444)
    bot = discord.spawn(tmp_path, {"PYTHONPATH": str(ROOT)}, python=python)
    assert await bot.exited() == 75
    assert f"may not write to {file}. " in bot.log
    assert set(tmp_path.glob("croupier*")) == {path, file}
