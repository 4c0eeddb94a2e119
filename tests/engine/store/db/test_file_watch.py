import random
import shutil
from contextlib import closing, contextmanager

import pytest

from engine.store import expiring_flags
from engine.store.db.connection import Connection
from engine.store.db.database import Database, beside
from engine.store.db.errors import Unavailable
from engine.store.db.file_watch import FileWatch
from engine.store.db.upgrade import open_database


@pytest.fixture
def path(tmp_path):
    return open_database(f"sqlite:///{tmp_path}/cards.db").path


@contextmanager
def watched(path, *, shared=False):
    database = Database(str(path))
    with (
        closing(FileWatch(database, path, shared=shared)) as watch,
        closing(Connection(database, watch.confirm)) as db,
    ):
        yield db


def move(db):
    db.run(lambda db: expiring_flags.extend(db, random.randbytes(900).hex(), 1))


def checkpoint(db):
    db.run(Connection.empty_log_after_commit)


def moves_in(path):
    with closing(Connection(open_database(str(path)))) as db:
        return len(db.run(lambda db: expiring_flags.all_but_daily(db, 0)))


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("last", [move, checkpoint])
@pytest.mark.parametrize("put_back", [shutil.copy2, shutil.move])
def test_nothing_is_written_to_a_copy_that_takes_its_place(path, tmp_path, put_back, last, shared):
    with watched(path, shared=shared) as db:
        move(db)
    copied = shutil.copy(path, tmp_path / "copy").read_bytes()
    with watched(path, shared=shared) as db:
        for step in (checkpoint, move, last):
            step(db)
        while put_back is shutil.copy2 and is_same_tick(tmp_path, path):
            pass
        put_back(tmp_path / "copy", path)
        for step in (move, checkpoint):
            with pytest.raises(Unavailable, match="replaced or removed"):
                step(db)
    assert (path.read_bytes() == copied, moves_in(path)) == (True, 1)


def is_same_tick(folder, path):
    """A file's times advance in steps, and no host is as quick as a test."""
    (clock := folder / "clock").touch()
    return clock.stat().st_mtime_ns <= beside(path, "-wal").stat().st_mtime_ns


def test_a_stop_straight_after_the_copy_leaves_it_whole(path, tmp_path):
    copied = shutil.copy(path, tmp_path / "copy").read_bytes()
    with watched(path) as db:
        for step in (checkpoint, move):
            step(db)
        shutil.copy(tmp_path / "copy", path)
    assert path.read_bytes() == copied


def test_a_removed_file_is_not_made_again(path):
    with watched(path) as db:
        move(db)
        path.unlink()
        with pytest.raises(Unavailable, match="replaced or removed"):
            move(db)
    assert not path.exists()


def test_the_moves_in_a_removed_log_are_saved(path):
    with watched(path) as db:
        move(db)
        beside(path, "-wal").unlink()
        with pytest.raises(Unavailable, match="replaced or removed"):
            move(db)
    assert moves_in(path) == 1


@pytest.mark.parametrize("writers", [1, 2])
def test_no_checkpoint_passes_for_a_copy_and_a_stop_leaves_no_log(path, writers):
    luck, shared = random.Random(1), writers > 1
    steps = [*luck.choices([move, checkpoint], k=100), *[move] * 500]  # enough to fill the log
    with watched(path, shared=shared) as first, watched(path, shared=shared) as second:
        for step in steps:
            step(luck.choice([first, second][:writers]))
        path.touch()
        move(first)
    assert not beside(path, "-wal").exists()
    assert moves_in(path) == steps.count(move) + 1
