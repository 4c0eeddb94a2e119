"""A crash is made by copying a database's files while it is open."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.store.db.connection import Connection
from engine.store.db.stale_log import set_aside_stale_log
from engine.store.db.upgrade import open_database
from tests.support.backend import ANN, WINNING, Backend
from tests.support.command import croupier
from tests.support.reference import FIXTURES
from tests.support.shards import claim

pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


def crash(backend, folder, file=None):
    """The path of the file, or of `file` put in its place, beside the log as it is now."""
    folder.mkdir()
    shutil.copy(f"{backend.database.path}-wal", folder / "cards.db-wal")
    return shutil.copy(file or backend.database.path, folder / "cards.db")


def contents(path):
    with closing(Backend(open_database(f"sqlite:///{path}"))) as opened:
        return opened.contents()


def checkpoint(backend):
    backend.run(Connection.empty_log_after_commit)


def test_a_crashs_own_log_is_replayed_whatever_has_reached_the_file(backend, tmp_path):
    luck, path = random.Random(1), backend.database.path
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as other:
        steps = [
            *[lambda: backend.casino_round(ANN, WINNING)] * 3,
            lambda: checkpoint(backend),
            lambda: other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall(),
            lambda: other.execute("INSERT INTO markers VALUES (hex(randomblob(3000)), 1)"),
        ]
        for number in range(60):
            luck.choice(steps)()
            assert contents(crash(backend, tmp_path / str(number))) == backend.contents()


def test_the_log_is_replayed_after_a_crash_in_the_middle_of_a_checkpoint(backend, tmp_path):
    for _ in range(3):
        backend.casino_round(ANN, WINNING)
    path, then = crash(backend, tmp_path / "crash"), backend.contents()
    with closing(sqlite3.connect(backend.database.path)) as other:
        other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    with path.open("r+b") as file:
        file.write(backend.database.path.read_bytes()[:4096])  # the first page goes first
    assert contents(path) == then


def test_the_log_of_a_release_that_stamped_nothing_is_replayed(backend, tmp_path):
    backend.contents()
    with closing(sqlite3.connect(backend.database.path, isolation_level=None)) as earlier:
        earlier.execute("INSERT INTO markers VALUES (hex(randomblob(9000)), 1)")
    assert contents(crash(backend, tmp_path / "crash"))["markers"]


def test_the_log_is_replayed_over_a_header_that_the_crash_destroyed(backend, tmp_path):
    backend.casino_round(ANN, WINNING)
    with (path := crash(backend, tmp_path / "crash")).open("r+b") as file:
        file.write(bytes(512))
    assert contents(path) == backend.contents()


def by_cp(backend, file):
    checkpoint(backend)
    shutil.copy(backend.database.path, file)
    checkpoint(backend)  # a minute later


def by_sqlites_own_backup(backend, file):
    with closing(sqlite3.connect(backend.database.path)) as a, closing(sqlite3.connect(file)) as b:
        a.backup(b)


def by_croupier_backup(backend, file):
    address = f"sqlite:///{backend.database.path}"
    assert croupier("backup", file, env={"DATABASE_URL": address}).returncode == 0


@pytest.mark.parametrize("take", [by_cp, by_sqlites_own_backup, by_croupier_backup])
def test_a_copy_from_the_same_run_opens_as_that_copy(backend, tmp_path, take):
    backend.casino_round(ANN, WINNING)
    take(backend, copy := tmp_path / "copy")
    then = backend.contents()
    backend.casino_round(ANN, WINNING)
    assert contents(crash(backend, tmp_path / "crash", copy)) == then
    assert (tmp_path / "crash/cards.db-wal.stale").stat().st_size


def test_a_copy_that_went_another_way_from_the_same_start_opens_as_that_copy(backend, tmp_path):
    twin = shutil.copy(backend.database.path, tmp_path / "twin")
    with closing(Backend(open_database(f"sqlite:///{twin}"))) as other:
        other.grant(ANN, 7)
        then = other.contents()
    for _ in range(3):
        backend.grant(ANN, 1)
    assert contents(crash(backend, tmp_path / "crash", twin)) == then


@pytest.mark.parametrize("words", [["audit"], ["migrate"], ["backup", "b"], ["copy"]])
def test_each_command_opens_the_copy(backend, tmp_path, words):
    by_cp(backend, copy := tmp_path / "copy")
    then = backend.contents()
    backend.casino_round(ANN, WINNING)
    address = f"sqlite:///{(path := crash(backend, tmp_path / 'crash', copy))}"
    words = [*words, address, "sqlite:///new"] if words == ["copy"] else words
    assert croupier(*words, env={"DATABASE_URL": address}, cwd=tmp_path).returncode == 0
    assert contents(path) == then


async def test_a_running_bots_log_is_never_moved(backend, tmp_path):
    by_cp(backend, copy := tmp_path / "copy")
    backend.casino_round(ANN, WINNING)
    path = crash(backend, tmp_path / "crash")
    async with claim(f"sqlite:///{path}", tmp_path, 2, [1]) as running:
        assert await running.take()
        shutil.copy(copy, path)
        set_aside_stale_log(path)
    assert (tmp_path / "crash/cards.db-wal").exists()


@pytest.mark.parametrize(("file", "rows"), [("cards.db", 3), ("copy.db", 1)])
def test_saved_stamps_are_read_as_they_were_written(url, tmp_path, file, rows):
    shutil.copy(FIXTURES / "stamps-1/cards.db-wal", tmp_path)
    set_aside_stale_log(path := shutil.copy(FIXTURES / "stamps-1" / file, tmp_path / "cards.db"))
    with closing(sqlite3.connect(path)) as opened:
        assert opened.execute("SELECT count(*) FROM moves").fetchall() == [(rows,)]
