import os
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from alembic import op

from engine.store.db import backups, integrity
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import open_database, revision_of
from engine.store.schema import DAY
from tests.support.command import croupier
from tests.support.reference import FIXTURES

NOW = 1_800_000_000
HOUR = DAY // 24


@pytest.fixture
def old(tmp_path):
    return Database(str(shutil.copy(FIXTURES / "database-2.sqlite3", tmp_path / "cards.db")))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def daily(database, now, stop=None):
    return backups.make(database, database.path, "daily", now, stop)


def test_a_migration_first_keeps_the_database_as_it_was_for_its_owner_alone(old):
    before = dump(old.path)
    for _ in range(2):
        assert croupier("migrate", env={"DATABASE_URL": old.name}).returncode == 0
    (kept,) = (old.path.parent / "cards.db-backups").iterdir()
    assert (dump(kept), revision_of(old)) == (before, REVISIONS[-1])
    assert kept.name.endswith("Z-schema-2.sqlite3")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (kept, kept.parent)] == [0o600, 0o700]


def test_a_failed_backup_stops_the_migration(old, tmp_path):
    (tmp_path / "cards.db-backups").touch()
    run = croupier("migrate", env={"DATABASE_URL": old.name})
    assert (run.returncode, "Cannot back up" in run.stderr, revision_of(old)) == (2, True, "2")


def test_a_failed_migration_piles_up_no_backups(old, monkeypatch):
    monkeypatch.setattr(op, "create_index", lambda *_: op.execute("SELECT * FROM missing"))
    with pytest.raises(Unavailable, match="missing"):
        open_database(old.name)
    assert backups.listed(old.path) == []


def test_a_backup_that_would_fill_the_disk_or_is_stopped_leaves_nothing(old, monkeypatch, tmp_path):
    monkeypatch.setattr(backups, "_STEPS_BETWEEN_STOP_CHECKS", 10)
    (stop := threading.Event()).set()
    with pytest.raises(Unavailable, match="interrupted"):
        daily(old, NOW, stop)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(Unavailable, match="free space"):
        daily(old, NOW)
    assert not any((tmp_path / "cards.db-backups").iterdir())


def test_one_is_made_a_day_and_nothing_of_ours_lasts_over_a_week(old, tmp_path):
    folder = backups.make(old, old.path, "schema-1", NOW).parent
    daily(old, NOW + 3650 * DAY)  # by a wrong clock
    (folder / ".draft-of-a-kill").mkdir()
    (folder / "mine.sqlite3").touch()
    (stale := tmp_path / "cards.db-wal.stale").touch()
    os.utime(stale, (NOW, NOW))
    for now in range(NOW, NOW + 9 * DAY + 1, HOUR):
        if backups.is_due(old.path, now):
            daily(old, now)
        backups.expire(old.path, now)
        kinds = {each.kind for each in backups.listed(old.path)}
        assert ("schema-1" in kinds) == stale.exists() == (now < NOW + 7 * DAY)
    kept = backups.listed(old.path)
    assert [(each.made_at - NOW) / DAY for each in kept] == [3, 4, 5, 6, 7, 8, 9]
    assert set(folder.iterdir()) == {folder / "mine.sqlite3", *(each.file for each in kept)}


def test_the_last_backup_stays_until_there_is_another(old):
    made = [daily(old, NOW + days * DAY) for days in range(2)]
    backups.expire(old.path, NOW + 30 * DAY)
    assert [file.exists() for file in made] == [False, True]


def cut_short(data):
    return data[: len(data) // 2]


def with_a_page_of_noise(data):
    return data[:-8192] + b"\xa5" * 4096 + data[-4096:]


def with_no_header(data):
    return bytes(100) + data[100:]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("damage", [cut_short, with_a_page_of_noise, with_no_header])
def test_a_damaged_file_is_refused_untouched_and_the_newest_backup_is_named(
    old, damage, large, monkeypatch
):
    if large:
        monkeypatch.setattr(integrity, "_MOST_BYTES_IN_FULL", 0)
    *_, newest = [daily(old, NOW + days * DAY) for days in range(2)]
    old.path.write_bytes(damaged := damage(newest.read_bytes()))
    with pytest.raises(Unavailable, match="is damaged") as refusal:
        open_database(old.name)
    assert f"The newest backup is {newest}." in str(refusal.value)
    assert old.path.read_bytes() == damaged


@pytest.mark.parametrize("words", [["audit"], ["migrate"], ["backup", "b"], ["copy"]])
def test_each_command_refuses_a_damaged_file(old, tmp_path, words):
    old.path.write_bytes(with_a_page_of_noise(daily(old, NOW).read_bytes()))
    words = [*words, old.name, "sqlite:///new"] if words == ["copy"] else words
    run = croupier(*words, env={"DATABASE_URL": old.name}, cwd=tmp_path)
    assert (run.returncode, "is damaged" in run.stderr, run.stderr.count("\n")) == (2, True, 1)
