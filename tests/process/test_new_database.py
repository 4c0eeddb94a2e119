"""A database is made on a true first start, or on purpose, and never in place of a lost one."""

import asyncio
import math
import re
import shutil
import time
from datetime import UTC, datetime, timedelta, timezone
from unittest.mock import AsyncMock
from urllib.parse import urlsplit

import pytest

from cogs.app import launch, new_database
from cogs.app.new_database import OUR_COMMANDS
from engine.store.db.database import Database
from engine.store.db.upgrade import revision_of
from tests.support.command import croupier
from tests.support.reference import ROOT

LOST = "This bot has run before"
NEW = "Made a NEW, EMPTY database at"


@pytest.fixture
def url(each_database, tmp_path):
    return each_database.get("DATABASE_URL", f"sqlite:///{tmp_path}/data/cards.db")


def check_notice(output, url):
    """It is there once, names the place but no password, and points to a heading that exists."""
    (line,) = [line for line in output.splitlines() if NEW in line]
    address = urlsplit(url)
    assert f"{address.path[1:]}. " in line
    assert not address.password or f":{address.password}@" not in output
    heading, page = re.search(r'read "(.+)" in (\S+)\.$', line).groups()
    assert f"# {heading}\n" in (ROOT / page).read_text(encoding="utf-8")


async def test_only_the_start_that_makes_the_database_says_so(discord, tmp_path, url):
    bot = await discord.launch(tmp_path, {"DATABASE_URL": url})
    check_notice(bot.log, url)
    await bot.restart()
    assert (bot.log.count("Using the database"), bot.log.count(NEW)) == (2, 1)


def register(discord, *names, kind=1):
    for number, name in enumerate(names, 1):
        ids = {"id": str(number), "application_id": "1"}
        discord.commands[name] = {"name": name, "description": "", "type": kind, **ids}


async def test_each_start_on_a_wiped_disk_is_refused_until_the_host_migrates(discord, tmp_path):
    settings = {"DATABASE_URL": "sqlite:///data/cards.db", "LOG_LEVEL": "ERROR"}
    bot = await discord.launch(tmp_path, settings)
    bot.kill()
    shutil.rmtree(tmp_path / "data")
    for _ in range(2):
        bot.spawn()
        assert await bot.exited() == 2
    assert (bot.log.count(LOST), (tmp_path / "data").exists()) == (2, False)
    assert len(discord.requests("sync")) == len(discord.gateway.attempts) == 1
    assert croupier("migrate", env=settings, cwd=tmp_path).returncode == 0
    await bot.restart()


async def test_a_database_with_no_schema_is_refused_until_the_setting_names_today(
    discord, tmp_path, url
):
    if path := Database(url).path:
        path.parent.mkdir()
        path.touch()
    register(discord, *OUR_COMMANDS)
    left_on = f"{datetime.now(UTC) - timedelta(days=2):%Y-%m-%d}"
    bot = discord.spawn(tmp_path, {"DATABASE_URL": url, "START_AFRESH": left_on})
    assert (await bot.exited(), revision_of(Database(url))) == (2, None)
    assert f"{left_on}, which is not today" in bot.log
    bot.env["START_AFRESH"] = re.search(r"START_AFRESH=([\d-]+)", bot.log)[1]
    await bot.restart()
    check_notice(bot.log, url)


@pytest.mark.parametrize(("hour", "zone"), [(2, -8), (22, 13)])
async def test_today_is_the_hosts_own_by_discords_clock(discord, tmp_path, hour, zone):
    moment = datetime.now(UTC).replace(hour=hour) + timedelta(days=1)
    discord.skip(moment.timestamp() - time.time())
    discord.clock.set_machine_error(-30 * 24 * 60 * 60)
    register(discord, *OUR_COMMANDS)
    typed = f"{moment.astimezone(timezone(timedelta(hours=zone))):%d %B %Y}"
    assert NEW in (await discord.launch(tmp_path, {"START_AFRESH": typed})).log


async def test_commands_that_are_not_ours_are_no_sign_of_a_loss(discord, tmp_path):
    register(discord, "launch", kind=4)
    register(discord, "help", "daily", "blackjack")
    assert NEW in (await discord.launch(tmp_path)).log


async def test_nothing_is_made_if_discord_cannot_be_asked(discord, tmp_path):
    discord.fail("commands", 50001, times=math.inf)
    bot = discord.spawn(tmp_path)
    assert (await bot.exited(), list(tmp_path.glob("croupier*"))) == (75, [])


async def test_a_local_fault_while_it_is_made_is_not_blamed_on_discord(monkeypatch, tmp_path):
    fault = OSError("Too many open files")
    monkeypatch.setattr(new_database, "_lists_our_commands", AsyncMock(return_value=False))
    monkeypatch.setattr(new_database, "migrate_in_child", AsyncMock(side_effect=fault))
    monkeypatch.setattr(launch.logs, "configure", lambda _: None)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///cards.db")
    with pytest.raises(OSError, match="Too many"):
        await asyncio.to_thread(launch.launch, [])


@pytest.mark.parametrize("name", ["DYNO", "RENDER", "RAILWAY_ENVIRONMENT"])
async def test_a_host_that_wipes_its_disk_gets_no_database_at_the_default_path(
    discord, tmp_path, name
):
    settings = {name: "1", "DATABASE_URL": "", "HOME": str(tmp_path), "XDG_DATA_HOME": ""}
    bot = discord.spawn(tmp_path, settings)
    run = croupier("migrate", env=settings, cwd=tmp_path)
    assert (await bot.exited(), run.returncode) == (2, 2)
    assert all("Set DATABASE_URL" in said for said in (bot.log, run.stderr))
    assert not list(tmp_path.rglob("croupier*"))


async def test_such_a_host_may_name_a_file_or_keep_the_one_that_it_has(discord, tmp_path):
    await (await discord.launch(tmp_path, {"RENDER": "true"})).terminate()
    default = {"DATABASE_URL": "", "HOME": str(tmp_path), "XDG_DATA_HOME": ""}
    assert croupier("migrate", env=default, cwd=tmp_path).returncode == 0
    await discord.launch(tmp_path, default | {"RENDER": "true"})


def test_only_the_migration_that_makes_the_database_says_so(url):
    first, second = (croupier("migrate", env={"DATABASE_URL": url}).stdout for _ in range(2))
    check_notice(first, url)
    assert "is up to date" in second
    assert NEW not in second
