"""croupier audit, backup and copy."""

import stat
import threading
from contextlib import closing

import pytest
from sqlalchemy import event

from engine.games.poker.tournament.league import Score
from engine.store import league_standings
from engine.store.admin import backup, copy
from engine.store.db.database import Database
from engine.store.db.upgrade import open_database
from engine.store.members import Member
from engine.tables import barring, privacy
from engine.tables.apply_step import Excluded
from engine.terminal import cli
from tests.support import study
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    OTHER_CHANNEL,
    OTHER_SERVER,
    WINNING,
    Backend,
    change_settings,
    order,
)
from tests.support.command import croupier

sqlite_only = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.fixture
def command(url, tmp_path, monkeypatch, capsys):
    """Runs the command line in this process, and returns its status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", url)

    def run(*words):
        status = cli.run([*map(str, words)], default=None)
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def busy(url):
    """A row in every table, and a hand in progress."""
    with closing(Backend(open_database(url))) as backend:
        backend.open(CAT, "classroom", OTHER_CHANNEL)
        backend.sql("UPDATE live_tables SET snapshot = 'torn'")
        backend.sweep(after=1000)
        backend.casino_round(CAT, WINNING, place=OTHER_SERVER)
        backend.do(privacy.exclude, CAT.user_id, 7)
        backend.do(barring.bar, order(), Member(1, "Cheat"))
        backend.run(change_settings, GUILD, hints=False)
        backend.set_seasons("monthly")
        backend.run(league_standings.add, GUILD, backend.league().id, CAT, Score(0, 14, True, 0))
        backend.sql("INSERT INTO former_players VALUES (1, 1, :saved)", saved=b"gone")
        study.add_rows(backend, GUILD, CAT.user_id)
        backend.hand = backend.shared_casino()
        yield backend


def test_the_audit_prints_the_totals(busy, url):
    run = croupier("audit", env={"DATABASE_URL": url})
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines()[1:] == [
        "In wallets    2,800 (3 wallets)",
        "At stake      300",
        "Ledger total  3,100 (7 rows)",
        "All chips agree.",
    ]


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE wallets SET balance = 901 WHERE balance = 900", "901, but the ledger says 900"),
        ("UPDATE wallets SET balance = 900.6 WHERE balance = 900", "but the ledger says 900"),
        ("UPDATE wallets SET balance = 1700 - balance WHERE balance < 1000", "Differences: 2"),
        ("DELETE FROM wallets WHERE balance = 900", "holds 0, but the ledger says 900"),
        (
            "INSERT INTO wallets (user_id, guild_id, name, balance, wins) VALUES (1, 1, 'x', 5, 0)",
            "holds 5, but the ledger says 0",
        ),
        ("DELETE FROM ledger WHERE reason = 'payout'", "1,100, but the ledger says 900"),
        ("UPDATE ledger SET stake = 1 WHERE stake = 200", "200, but the ledger says 1"),
        ("UPDATE seats SET stake = 201 WHERE stake = 200", "201, but the ledger says 200"),
        ("DELETE FROM seats", "holds 0, but the saved game says 200"),
        ("DELETE FROM live_tables", "holds 200, but the saved game says 0"),
    ],
)
def test_the_audit_catches_tampering(busy, command, tampering, finding):
    busy.sql(tampering)
    status, printed = command("audit")
    assert (status, finding in printed) == (1, True), printed


def test_the_audit_catches_an_edited_game(busy, command):
    ((saved,),) = busy.sql("SELECT snapshot FROM live_tables WHERE id = :id", id=busy.hand.table_id)
    edited = saved.replace(b'"stake":200', b'"stake":900')
    busy.sql("UPDATE live_tables SET snapshot = :s WHERE id = :id", s=edited, id=busy.hand.table_id)
    status, printed = command("audit")
    assert (status, "200, but the saved game says 900" in printed) == (1, True)


@sqlite_only
def test_the_audit_catches_text_in_a_balance(busy, command):
    busy.sql("UPDATE wallets SET balance = 'lots'")
    assert command("audit")[0] == 1


@sqlite_only
def test_a_backup_is_one_private_file_that_holds_everything(busy, command, tmp_path):
    (folder := tmp_path / "it's mine").mkdir()
    assert command("backup", "it's mine/saved")[0] == 0
    (saved,) = folder.iterdir()
    assert (saved.name, stat.S_IMODE(saved.stat().st_mode)) == ("saved", 0o600)
    with closing(Backend(open_database(f"sqlite:///{saved}"))) as restored:
        assert restored.contents() == busy.contents()


@sqlite_only
def test_a_backup_is_consistent_while_the_bot_writes(backend, command):
    done, moments = threading.Event(), set()

    def play():
        with closing(Backend(backend.database)) as bot:
            while not done.is_set():
                bot.casino_round(ANN, WINNING)

    (thread := threading.Thread(target=play)).start()
    try:
        for number in range(200):
            assert command("backup", number)[0] == 0
            with closing(Backend(Database(f"sqlite:///{number}"))) as saved:
                assert saved.differences() == ()
                moments.add(saved.count("ledger"))
            if len(moments) == 5:
                break
    finally:
        done.set()
        thread.join()
    assert len(moments) == 5


@sqlite_only
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("croupier.sqlite3", "exists already"),
        (".", "exists already"),
        ("link", "exists already"),
        ("missing/saved", "No such file"),
        ("postgresql://me:hunter2@host/db", "use croupier copy"),
    ],
)
def test_a_backup_never_overwrites_and_explains_a_bad_name(command, tmp_path, name, cause):
    (tmp_path / "link").symlink_to("nowhere")
    before = (tmp_path / "croupier.sqlite3").read_bytes()
    status, printed = command("backup", name)
    assert (status, cause in printed, "hunter2" in printed) == (2, True, False)
    assert {file.name for file in tmp_path.iterdir()} == {"croupier.sqlite3", "link"}
    assert (tmp_path / "croupier.sqlite3").read_bytes() == before


@sqlite_only
def test_a_backup_that_fails_leaves_no_file(command, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup.os, "fsync", full_disk)
    assert command("backup", "a") == (2, "croupier: Cannot write a: No space left on device.\n")
    assert [file.name for file in tmp_path.iterdir()] == ["croupier.sqlite3"]


@sqlite_only
def test_a_backup_needs_a_sqlite_database(command, monkeypatch, tmp_path):
    for address, cause in (
        (f"postgresql://me:hunter2@/db?host={tmp_path}", "use pg_dump"),
        ("sqlite:///missing", "no Croupier database"),
    ):
        monkeypatch.setenv("DATABASE_URL", address)
        status, printed = command("backup", "saved")
        assert (status, cause in printed, "hunter2" in printed) == (2, True, False)


def test_a_copy_holds_everything_and_play_goes_on_in_it(busy, command, url, empty_url, monkeypatch):
    monkeypatch.setattr(copy, "_ROWS_AT_ONCE", 2)
    status, printed = command("copy", url, empty_url)
    assert (status, printed.splitlines()[-1]) == (0, "All chips agree.")
    with closing(Backend(open_database(empty_url))) as moved:
        assert all(busy.contents().values())
        assert moved.contents() == busy.contents()
        moved.press(moved.press(busy.hand, ANN, "stand"), BOB, "stand")
        assert (moved.chips(ANN), moved.differences()) == ((1100, 0), ())
        with pytest.raises(Excluded):
            moved.open(CAT, "casino", bet="10")


def test_a_copy_is_of_one_moment(busy, empty_url):
    before, target = busy.contents(), open_database(empty_url)

    @event.listens_for(target.engine, "before_cursor_execute")
    def write_meanwhile(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT"):
            busy.grant(ANN, 1)

    copy.copy(busy.database, target)
    with closing(Backend(Database(empty_url))) as moved:
        assert moved.contents() == before != busy.contents()


def test_a_copy_goes_only_into_an_unused_database(busy, command, url, empty_url):
    with closing(Backend(open_database(empty_url))) as used:
        used.run(change_settings, 1, hints=False)
        before = used.contents(), busy.contents()
        for target in (empty_url, url):
            status, printed = command("copy", url, target)
            assert (status, "in use already" in printed) == (2, True)
        assert (used.contents(), busy.contents()) == before


@sqlite_only
def test_a_copy_that_fails_late_leaves_nothing_and_can_be_run_again(busy, command, url, empty_url):
    with closing(Backend(open_database(empty_url))) as target:
        before = target.contents()
        busy.sql("PRAGMA ignore_check_constraints = ON")
        busy.sql("UPDATE wallets SET balance = -balance")
        status, printed = command("copy", url, empty_url)
        assert (status, "balance_is_not_negative" in printed) == (2, True)
        assert target.contents() == before
    busy.sql("UPDATE wallets SET balance = -balance")
    assert command("copy", url, empty_url)[0] == 0


@sqlite_only
def test_a_copy_carries_a_damaged_table_along(busy, command, url, empty_url):
    busy.sql("UPDATE live_tables SET snapshot = 'torn'")
    assert command("copy", url, empty_url)[0] == 0


@sqlite_only
def test_a_copy_that_cannot_start_prints_no_password_and_makes_no_file(command, url, tmp_path):
    nowhere = f"postgresql://me:hunter2@/db?host={tmp_path}"
    for words in (
        (url, nowhere),
        (nowhere, "sqlite:///new"),
        ("sqlite:///missing", "sqlite:///new"),
        ("sqlite:///my", "file", nowhere),
    ):
        status, printed = command("copy", *words)
        assert (status, printed.count("\n"), "hunter2" in printed) == (2, 1, False)
    assert [file.name for file in tmp_path.iterdir()] == ["croupier.sqlite3"]
