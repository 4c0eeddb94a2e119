"""Schema 4 works out who has played, and net tournament winnings, from what schema 3 stored.

Release 6c1867d wrote boards-3.sqlite3. In season 1, Dan took /daily and practised, Annabel lost
100, and Bobbington pushed a bet after the season had ended. In season 2, a week later, Eve pushed,
Dan and Bobbington were refunded a tournament's entry, and Annabel won one for 100 that Catriona
entered twice. One for 50 is still running: Fay is out of it, and Gus and Hal are not.
"""

import shutil

import pytest

from engine.store import absences, leaderboard, season_records, seasons, wallets
from engine.store.admin.copy import copy
from engine.store.db.upgrade import open_database
from tests.support.backend import ANN, BOB, CAT, GUILD
from tests.support.reference import FIXTURES

SAVED_AT = 1_800_709_645


def fill(backend, tmp_path, name, *, migrated):
    address = f"sqlite:///{shutil.copy(FIXTURES / name, tmp_path)}"
    copy(open_database(address, create=migrated), backend.database)


def board(backend, measure):
    page = backend.do(leaderboard.page, GUILD, measure, 1, ANN.user_id)
    return {each.name: each.score for each in page.standings}


@pytest.mark.parametrize("migrated", [True, False], ids=["migrated", "copied as it is"])
def test_the_releases_boards_rank_only_those_who_played(backend, tmp_path, migrated):
    fill(backend, tmp_path, "boards-3.sqlite3", migrated=migrated)
    backend.now = SAVED_AT
    assert board(backend, "tournaments") == {ANN.name: 200, "Fay": -50, CAT.name: -200}
    assert backend.run(wallets.prizes, GUILD, ANN.user_id) == 300
    assert board(backend, "chips") == {ANN.name: 1_200, "Eve": 1_000, "Fay": 950, CAT.name: 800}
    assert board(backend, "wins").keys() == {ANN.name, BOB.name, CAT.name, "Eve", "Fay"}
    for measure in ("week", "season"):
        assert board(backend, measure) == {ANN.name: 200, "Eve": 0, "Fay": 0, CAT.name: -200}
    best = backend.run(leaderboard.top_ten, GUILD, 1)
    assert [(each.rank, each.name) for each in best] == [(1, BOB.name), (2, ANN.name)]
    users = (BOB.user_id, ANN.user_id, CAT.user_id + 1)
    records = [backend.run(season_records.load, GUILD, user_id, 1) for user_id in users]
    assert [(each.rank, each.chips) for each in records] == [(1, 1_000), (2, 900), (0, 1_500)]
    assert backend.run(seasons.load, GUILD, 1).ranked == 2


@pytest.mark.parametrize("schema", [1, 2, 3])
def test_copying_an_earlier_schema_gives_what_migrating_it_does(backend, tmp_path, schema):
    fill(backend, tmp_path, f"database-{schema}.sqlite3", migrated=True)
    migrated = backend.contents()
    assert board(backend, "chips")
    for name in migrated.keys() - {"marker_key"}:
        backend.sql(f"DELETE FROM {name}")
    (folder := tmp_path / "unmigrated").mkdir()
    fill(backend, folder, f"database-{schema}.sqlite3", migrated=False)
    assert backend.contents() == migrated


def test_schema_4_keeps_who_has_left(backend, tmp_path):
    fill(backend, tmp_path, "database-4.sqlite3", migrated=True)
    assert backend.run(absences.is_absent, GUILD, CAT.user_id)
    regulars = {name for name in board(backend, "chips") if not name.startswith("Visitor")}
    assert regulars == {ANN.name, BOB.name, "Resting"}
