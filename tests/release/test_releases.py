"""Whatever worked with a release still works. `record.py` saved what each one did."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from unittest.mock import ANY

import pytest

from tests.process.running_bot import RunningBot
from tests.release import posted, terminal
from tests.support.command import croupier
from tests.support.loopback import Loopback
from tests.support.reference import FIXTURES
from tests.support.saved_values import changes

pytestmark = pytest.mark.parametrize(
    "release", sorted(FIXTURES.glob("release-*")), ids=lambda folder: folder.name
)


def saved(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def relied_on(command):
    """A command or an option without its wording, and with its parts by name."""
    kept = {k: v for k, v in command.items() if not k.startswith(("description", "name_"))}
    return kept | {
        "options": {option["name"]: relied_on(option) for option in command.get("options", ())},
        "needs": [
            option["name"] for option in command.get("options", ()) if option.get("required")
        ],
        "choices": {choice["value"]: True for choice in command.get("choices", ())},
    }


async def test_every_command_option_and_choice_is_still_registered(release, tmp_path):
    async with Loopback() as discord:
        await discord.launch(tmp_path)
        now = {name: relied_on(command) for name, command in discord.commands.items()}
    then = {command["name"]: relied_on(command) for command in saved(release, "commands")}
    assert list(changes(then, now)) == []


def table_of(press):
    route, _, rest = press["custom_id"].partition(":")
    return int(rest.split(":")[0]) if route in ("c", "s") else None


def holdem_tables(database):
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute("SELECT id, CAST(snapshot AS TEXT) FROM live_tables")
        return {number for number, snapshot in rows if '"holdem"' in snapshot}


def with_turn_for_buttons(result):
    """Release 2551d7e had Hold'em's moves on the public message. They are now on seats."""
    turns = {custom_id.split(":")[2] for custom_id in result["buttons"]}
    return result | {"buttons": sorted(turns)}


def unchanged_by_a_start(press):
    """A start replaces the next deck, and so refuses a Cut that was typed for the old one."""
    result, choice = press["result"], press["custom_id"].split(":")[-1]
    if choice == "cut":
        return {} if "modal" in result else {"in_place": True}
    if choice in ("again", "rebet", "start", "accept") and "modal" not in result:
        return result | {"cards": {}, "buttons": {}} | {"balance_and_stake": ANY}
    for played in result.get("files", {}).get("croupier-data.json", {}).get("history", ()):
        played["sealed"] &= played["game"] != "holdem"  # it will never have a proof
    return result


async def test_its_posted_buttons_and_open_modals_carry_on_from_its_database(release, tmp_path):
    clock, *presses = saved(release, "presses")
    database = shutil.copy(release / "database.sqlite3", tmp_path / "croupier.db")
    holdem = holdem_tables(database)
    async with Loopback(deadline=30) as discord:
        discord.skip(clock["saved_at"] - time.time())
        posted.stop_clocks(discord, presses)
        bot = await discord.launch(tmp_path)
        running, finished = RunningBot(discord, bot), 0
        for press in presses:
            then, now = unchanged_by_a_start(press), await posted.press_saved(discord, press)
            if release.name == "release-2551d7e" and table_of(press) in holdem:
                if then.get("in_place") and then.get("buttons"):
                    then, now = with_turn_for_buttons(then), with_turn_for_buttons(now)
                elif press["custom_id"].endswith(":cards"):
                    assert now["buttons"], "My cards brings a seat"
            assert list(changes(then, now)) == [], press["custom_id"]
        for press in {table_of(p): p for p in presses if table_of(p) in holdem}.values():
            finished += await posted.finish_from_seats(running, press)
        assert finished >= 10
        assert await bot.terminate() == 0
    assert "Traceback" not in bot.log
    assert croupier("audit", env={"DATABASE_URL": f"sqlite:///{database}"}).returncode == 0
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT * FROM damaged_tables").fetchall() == []


def test_every_flag_is_still_taken(release):
    now = terminal.flags()
    for subcommand, flags in saved(release, "terminal")[0].items():
        assert set(flags) <= set(now[subcommand]), subcommand


def test_every_call_gives_the_same_status_and_json(release, tmp_path):
    _, *then = saved(release, "terminal")
    now = terminal.results(tmp_path, [(call["call"], call["input"]) for call in then])
    for before, after in zip(then, now, strict=True):
        assert list(changes(before, after)) == [], before["call"]
