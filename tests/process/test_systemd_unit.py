"""Holds docs/croupier.service to the program, with no need of systemd."""

import socket
import sys
import tomllib
from pathlib import PurePosixPath

import pytest

from cogs.app import client
from engine.store.db import workers
from tests.process.running_bot import RunningBot
from tests.support.loopback.world import TOKEN
from tests.support.reference import ROOT

LINES = (ROOT / "docs/croupier.service").read_text(encoding="utf-8").splitlines()
PAIRS = [line.split("=", 1) for line in LINES if "=" in line and not line.startswith("#")]
UNIT = dict(PAIRS)
ENVIRONMENT = dict(value.split("=", 1) for name, value in PAIRS if name == "Environment")


def restarts_after(status):
    assert UNIT["Restart"] == "on-failure"
    return status != 0 and str(status) not in UNIT["RestartPreventExitStatus"].split()


@pytest.fixture
def start(discord, tmp_path):
    """Starts the bot as the unit does, with `tmp_path` for the machine's root."""

    def start(**settings):
        folder = tmp_path / UNIT["WorkingDirectory"].lstrip("/")
        folder.mkdir(parents=True)
        lines = (
            f"{name}={value}\n" for name, value in {"DISCORD_TOKEN": TOKEN, **settings}.items()
        )
        (folder / ".env").write_text("".join(lines))
        rooted = {k: f"{tmp_path}{v}" if v.startswith("/") else v for k, v in ENVIRONMENT.items()}
        return discord.spawn(folder, {"DISCORD_TOKEN": "", "DATABASE_URL": "", **rooted})

    return start


@pytest.fixture
def silent_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_it_runs_the_installed_command_from_where_the_manual_puts_it():
    command = PurePosixPath(UNIT["ExecStart"])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["scripts"][command.name] == "bot:main"
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    assert f"-m venv {command.parents[1]}\n" in manual
    assert f"{UNIT['WorkingDirectory']}/.env" in manual
    assert f"XDG_DATA_HOME={ENVIRONMENT['XDG_DATA_HOME']} {command}" in manual


def test_a_crash_loop_stays_under_discords_login_limit():
    assert restarts_after(1)
    assert 24 * 60 * 60 / int(UNIT["RestartSec"]) < 1000


def test_a_stop_is_given_longer_than_all_of_the_bots_own_waits():
    closing = client._GRACE_SECONDS + client._LAST_EDITS_SECONDS
    saving = client._GRACE_SECONDS + workers._CLOSE_SECONDS
    assert closing + saving < int(UNIT["TimeoutStopSec"])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the data folder is not XDG's")
async def test_it_plays_in_its_state_directory_and_a_stop_is_final(start, discord, tmp_path):
    bot = start()
    await bot.ready()
    database = tmp_path / "var/lib" / UNIT["StateDirectory"] / "croupier.sqlite3"
    bot.env["DATABASE_URL"] = f"sqlite:///{database}"  # for the audit, which must find it there
    await RunningBot(discord, bot).check()
    assert not restarts_after(await bot.terminate())


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"DISCORD_TOKEN": "not.the.token"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DATABASE_URL": "cards"}, "not a database address"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1"}, "Check SHARD_COUNT"),
    ],
)
async def test_a_bad_token_or_setting_is_not_tried_again(start, settings, complaint):
    bot = start(**settings)
    assert not restarts_after(await bot.exited())
    assert complaint in bot.log


async def test_an_unreachable_discord_is_tried_again(start, discord, silent_port):
    discord.api_url = f"http://127.0.0.1:{silent_port}/api/v10"
    bot = start()
    assert await bot.exited() == 75
    assert restarts_after(75)
    assert bot.log.splitlines()[-1].startswith("croupier: Cannot reach Discord")


async def test_an_unreachable_database_is_tried_again(start, silent_port):
    bot = start(DATABASE_URL=f"postgresql://croupier:open-sesame@127.0.0.1:{silent_port}/cards")
    assert restarts_after(await bot.exited())
    assert bot.log.startswith("croupier: Cannot use the database")
    assert "open-sesame" not in bot.log
