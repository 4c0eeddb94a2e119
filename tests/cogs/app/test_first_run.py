import io
import re
import subprocess
from pathlib import Path

import pytest

from cogs.app import first_run
from tests.support.command import croupier


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def type_in(tmp_path, monkeypatch, capsys):
    def type_in(text):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("sys.stdin", Keyboard(text))
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        monkeypatch.setattr(first_run, "getpass", input)
        return first_run.ask_for_token(), capsys.readouterr().out

    return type_in


def test_with_no_token_and_no_terminal_the_steps_are_printed(tmp_path):
    done = croupier(cwd=tmp_path)
    assert done.returncode == 2
    assert "Reset Token" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_token_pasted_too_early_is_not_taken_for_a_choice(type_in):
    assert "type t first" in type_in("b" * 70 + "\n")[1]


def test_an_address_in_the_wrong_place_is_not_repeated():
    done = croupier("migrate", "postgresql://ann:sesame@localhost/cards")
    assert (done.returncode, "sesame" in done.stderr) == (2, False)


def test_a_pasted_token_is_saved_after_a_bad_one(type_in):
    saved, shown = type_in("what?\nt\nnot a token\nT\n 'abc.def' \n")
    assert saved
    assert "holds a space" in shown
    assert Path(".env").read_text() == "DISCORD_TOKEN=abc.def\n"


def test_a_pasted_token_makes_an_open_file_private(type_in, tmp_path):
    (tmp_path / ".env").write_text("LOG_LEVEL=DEBUG\n")
    (tmp_path / ".env").chmod(0o644)
    type_in("t\nabc.def\n")
    assert Path(".env").read_text() == "LOG_LEVEL=DEBUG\nDISCORD_TOKEN=abc.def\n"
    assert Path(".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("before", ["", "LOG_LEVEL=DEBUG\n"])
def test_the_printed_steps_make_a_private_file_and_lose_nothing(tmp_path, before):
    file = tmp_path / ".env"
    if before:
        file.write_text(before)
    (command,) = re.findall(r"only you can read: (.*)", croupier(cwd=tmp_path).stderr)
    subprocess.run(command, shell=True, cwd=tmp_path, umask=0o022, check=True)
    assert (file.read_text(), file.stat().st_mode & 0o777) == (before, 0o600)


@pytest.mark.parametrize(("key", "title"), [("b", "Simple blackjack"), ("p", "Showdown")])
def test_a_game_can_be_played_instead(type_in, key, title):
    saved, shown = type_in(f"{key}\n")
    assert not saved
    assert title in shown


@pytest.mark.parametrize("typed", ["q\n", ""])
def test_quitting_saves_nothing(type_in, typed):
    saved, _ = type_in(typed)
    assert not saved
    assert not Path(".env").exists()
