import os
import re
import sys
from datetime import date
from pathlib import Path

import pytest

from engine.settings import load_settings
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.text.env_file import save_token
from engine.text.errors import CommandError
from tests.support.reference import ROOT

NAMES = set(re.findall(r"^(?:# )?([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.M))
ENV = "DISCORD_TOKEN=abc.def-ghi\nDATABASE_URL=sqlite:///cards.sqlite3\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


def settings_from(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ENV.replace("\n", "\r\n"), "utf-8-sig"),
        (ENV.replace("\n", "\r\n"), "utf-16"),
        (ENV.replace("\n", "\r"), "utf-16-le"),
        (f"# Zoë's bot\n\n{ENV}", "cp1252"),
        (ENV.replace("=", " = ").rstrip(), "utf-8"),
        (re.sub(r"(\w+)=(.*)", r'export \1="\2"  # mine', ENV), "utf-8"),
        (re.sub(r"=(.*)", r"=“\1”", ENV), "utf-8"),
        (ENV.replace("=abc", "=Bot abc"), "utf-8"),
        (ENV.replace("\n", "\u00a0\n"), "utf-8"),
        (f"{ENV}DISCORD_TOKEN=\n", "utf-8"),
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(text, encoding):
    assert settings_from(text, encoding) == settings_from(ENV)
    assert load_settings().token == "abc.def-ghi"


def test_a_value_in_another_encoding_is_refused_and_not_garbled():
    with pytest.raises(CommandError, match=r"Line 4 of \.env is not in UTF-8"):
        settings_from(f"{ENV}\nHOST_CONTACT=Zoë\n", "cp1252")


def test_the_environment_overrides_the_file_unless_it_is_blank(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    monkeypatch.setenv("DATABASE_URL", "")
    settings = settings_from(ENV)
    assert (settings.token, settings.database_url) == ("other", "sqlite:///cards.sqlite3")


def test_a_dollar_in_a_password_is_kept():
    url = "postgresql://ann:pa${HOME}ss@localhost/cards"
    assert settings_from(f"DATABASE_URL={url}").database_url == url


def test_a_value_can_name_an_earlier_one():
    text = "POSTGRES_PASSWORD=sesame\nDATABASE_URL=postgresql://ann:${POSTGRES_PASSWORD}@db/cards"
    assert settings_from(text).database_url == "postgresql://ann:sesame@db/cards"


def test_a_name_that_is_not_set_does_not_become_a_folder():
    with pytest.raises(Unavailable, match="NOWHERE"):
        Database(settings_from("DATABASE_URL=sqlite:///${NOWHERE}/x.db").database_url)


def test_a_quoted_windows_path_keeps_its_backslashes():
    url = r"sqlite:///data\new\bot.db"
    assert settings_from(f'DATABASE_URL="{url}"').database_url == url


def test_the_defaults_can_be_written_out_in_words():
    assert settings_from("HEALTH_PORT=Off\nSHARD_COUNT=auto") == settings_from("")


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME is Linux's")
def test_the_default_database_may_be_in_a_folder_of_any_name(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "a?b%20c"))
    assert Database(load_settings().database_url).path.parent.parent.name == "a?b%20c"


def test_the_default_database_does_not_depend_on_the_folder(tmp_path, monkeypatch):
    first = load_settings().database_url
    monkeypatch.chdir(tmp_path.parent)
    assert load_settings().database_url == first
    assert Path(first.removeprefix("sqlite:///")).is_absolute()


def test_the_example_lists_every_setting_and_changes_no_default():
    read = re.findall(r'"([A-Z]+_[A-Z_]+)"', (ROOT / "engine/settings.py").read_text())
    assert set(read) - {"RAILWAY_ENVIRONMENT"} == NAMES - {"COMPOSE_PROFILES", "POSTGRES_PASSWORD"}
    assert load_settings() == settings_from((ROOT / ".env.example").read_text())


@pytest.mark.parametrize("ids", ["0,1,2", "0-2", "2 1 0", "[0, 1, 2]", "0 - 1; 2,"])
def test_shards_are_read_as_people_list_them(ids):
    settings = settings_from(f"SHARD_COUNT=4\nSHARD_IDS={ids}")
    assert (settings.shard_ids, settings.is_primary) == ((0, 1, 2), True)


def test_a_process_without_shard_0_does_not_lead():
    assert not settings_from("SHARD_COUNT=4\nSHARD_IDS=2,3").is_primary


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("SHARD_COUNT=two", "SHARD_COUNT must be a whole number"),
        ("HEALTH_PORT=70000", "HEALTH_PORT must be"),
        ("HISTORY_DAYS=0", "HISTORY_DAYS must be"),
        ("CARD_EMOJI=maybe", "on or off"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be"),
        ("PRIVACY_POLICY_URL=example.org/privacy", "must be a web address"),
        ("PRIVACY_POLICY_URL=javascript:alert(1)", "must be a web address"),
        ("PRIVACY_POLICY_URL=https://example.org/a b", "must be a web address"),
        ("PRIVACY_POLICY_URL=https://ann:secret@example.org", "must be a web address"),
        (f"PRIVACY_POLICY_URL=https://example.org/{'a' * 500}", "at most 512"),
        (f"HOST_CONTACT={'a' * 201}", "at most 200"),
        ('HOST_CONTACT="Ann\nBob"', "one line"),
        ("START_AFRESH=yes", "must be a date"),
        ("START_AFRESH=2027-02-30", "must be a date"),
        ("START_AFRESH=01/02/2027", "must be a date"),
        ("DISCORD_TOKEN=secret token", "holds a space"),
        ("# a comment\n\nsecret.token\n", "Line 3 of .env"),
        ('DISCORD_TOKEN="secret\n', "Line 1 of .env"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(text, cause):
    with pytest.raises(CommandError, match=cause) as refusal:
        settings_from(text)
    assert "secret" not in str(refusal.value)


def test_the_hosts_policy_and_contact_are_read_as_people_write_them():
    text = "PRIVACY_POLICY_URL=<Https://example.org/p?a=1>\nHOST_CONTACT=Zoë <zoe@example.org>"
    settings = settings_from(text)
    assert settings.privacy_policy_url == "https://example.org/p?a=1"
    assert settings.host_contact == "Zoë <zoe@example.org>"


def test_the_data_folder_is_the_sqlite_files_or_else_the_users(tmp_path):
    assert settings_from("DATABASE_URL=sqlite:///a/b.db").data_folder == tmp_path / "a"
    default = settings_from("").data_folder
    assert settings_from("DATABASE_URL=postgresql://ann@db/cards").data_folder == default


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-08-21", "2027/8/21", "20270821", "21.08.2027", "21/8/2027", "8/21/2027"),
        *("21 Aug 2027", "August 21st, 2027", "“2027–08–21”"),
    ],
)
def test_the_day_to_start_afresh_is_read_as_people_type_it(typed):
    assert settings_from(f"START_AFRESH={typed}").start_afresh == date(2027, 8, 21)


def test_settings_do_not_print_their_secrets():
    shown = repr(settings_from(ENV))
    assert "abc.def" not in shown
    assert "cards.sqlite3" not in shown


def test_saving_a_token_keeps_the_other_lines_and_hides_the_file():
    settings_from("DISCORD_TOKEN=\r\nHISTORY_DAYS=7\r\n", "utf-16")
    save_token("new.token")
    assert (load_settings().token, load_settings().history_days) == ("new.token", 7)
    assert os.name == "nt" or Path(".env").stat().st_mode & 0o777 == 0o600
