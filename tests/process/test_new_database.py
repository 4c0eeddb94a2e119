"""A host is told when a database is made, since a wiped disk otherwise looks like any start."""

import re
import shutil
from urllib.parse import urlsplit

import pytest

from tests.support.command import croupier
from tests.support.reference import ROOT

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


async def test_each_start_on_a_wiped_disk_says_so_at_any_log_level(discord, tmp_path):
    settings = {"DATABASE_URL": "sqlite:///data/cards.db", "LOG_LEVEL": "ERROR"}
    bot = await discord.launch(tmp_path, settings)
    bot.kill()
    shutil.rmtree(tmp_path / "data")
    await bot.restart()
    assert bot.log.count(f"{NEW} {tmp_path}/data/cards.db") == 2


def test_only_the_migration_that_makes_the_database_says_so(url):
    first, second = (croupier("migrate", env={"DATABASE_URL": url}).stdout for _ in range(2))
    check_notice(first, url)
    assert "is up to date" in second
    assert NEW not in second
