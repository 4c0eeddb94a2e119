"""Download and Delete, for a member with more rows than one job may touch."""

import gzip
import json
import tracemalloc

import pytest

from engine.store import member_deletion, member_pages, member_rows, schema
from engine.store.db.connection import Connection
from engine.store.db.workers import Store
from engine.store.member_pages import RowsDeleted
from engine.tables import privacy
from engine.tables.export_data import export_data, export_in_parts
from engine.tables.export_files import TooLarge, unpacked
from tests.support.backend import (
    ANN,
    BOB,
    DM,
    GUILD,
    NOON,
    OTHER_CHANNEL,
    OTHER_GUILD,
    OTHER_SERVER,
    WINNING,
)
from tests.support.veteran import make_veteran

PAGE = 20
NO_LIMIT = 1 << 30


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setitem(member_rows.PAGE_ROWS, schema.ledger, PAGE)
    monkeypatch.setitem(member_rows.PAGE_ROWS, schema.history, PAGE // 2)
    monkeypatch.setattr(member_deletion, "_PAGES_DELETED", 1)


@pytest.fixture
def veteran(backend, url):
    """Annabel has played in two servers and a DM, and sits at a table that keeps a seed secret."""
    classroom = backend.open(ANN, "classroom", deck="shuffled")
    backend.press(backend.press(classroom, ANN, "stand"), ANN, "stand")
    table = backend.holdem(ANN, BOB, buyin="200", place=OTHER_CHANNEL)
    backend.press(table, backend.actor(table), "fold")
    backend.open(ANN, "showdown", DM)
    make_veteran(url, ANN, [GUILD, OTHER_GUILD], NOON, movements=300, rounds=70)
    backend.grant(BOB, 5)


@pytest.fixture
async def store(backend):
    store = Store(backend.database)
    yield store
    await store.close()


@pytest.fixture
def rows_by_job(monkeypatch):
    """How many rows each transaction has read or changed."""
    counts = []
    rows, change, run = Connection.rows, Connection.change, Connection.run_together

    def count(found, number):
        counts[-1] += number(found)
        return found

    monkeypatch.setattr(Connection, "rows", lambda *a, **k: count(rows(*a, **k), len))
    monkeypatch.setattr(Connection, "change", lambda *a, **k: count(change(*a, **k), int))
    monkeypatch.setattr(
        Connection, "run_together", lambda *a, **k: counts.append(0) or run(*a, **k)
    )
    return counts


async def download(store, most_bytes=NO_LIMIT):
    return [part async for part in export_in_parts(store, ANN.user_id, NOON, GUILD, most_bytes)]


def in_one_job(backend):
    return backend.run(export_data, ANN.user_id, NOON, GUILD)


def after_the_first_job(store, monkeypatch, act):
    read, acts = store.read, [act]

    async def read_and_act(job):
        result = await read(job)
        if acts:
            acts.pop()()
        return result

    monkeypatch.setattr(store, "read", read_and_act)


@pytest.mark.parametrize("pages_held", [10, 1])
async def test_pages_give_the_very_file_that_one_job_would(
    veteran, backend, store, pages_held, monkeypatch
):
    monkeypatch.setattr(member_pages, "_PAGES_HELD", pages_held)
    (part,) = await download(store)
    whole = in_one_job(backend)
    assert (gzip.decompress(part.gzipped), part.is_last) == (whole, True)
    assert json.loads(whole)["history"][-1]["sealed"]
    assert unpacked(part.gzipped, len(whole)) == whole
    assert unpacked(part.gzipped, len(whole) - 1) is None


async def test_a_member_with_no_ledger_or_no_rounds_gets_the_same_file_too(backend, store):
    for act in (
        lambda: None,
        lambda: backend.open(ANN, "showdown", DM),
        lambda: (backend.sql("DELETE FROM history"), backend.grant(ANN, 5)),
    ):
        act()
        (part,) = await download(store)
        assert gzip.decompress(part.gzipped) == in_one_job(backend)


@pytest.mark.parametrize("most_bytes", [6_000, 12_000])
async def test_what_outgrows_a_file_is_shared_among_files_that_each_stand_alone(
    veteran, backend, store, most_bytes
):
    parts, whole = await download(store, most_bytes), json.loads(in_one_job(backend))
    assert [part.is_last for part in parts] == [False] * max(1, len(parts) - 1) + [True]
    assert max(len(part.gzipped) for part in parts) <= most_bytes
    files = [json.loads(gzip.decompress(part.gzipped)) for part in parts]
    lists = {name: [row for file in files for row in file[name]] for name in ("ledger", "history")}
    assert [file | lists for file in files] == [whole] * len(files)


async def test_a_limit_that_no_row_fits_is_refused(veteran, store):
    with pytest.raises(TooLarge):
        await download(store, 500)


async def test_the_file_is_of_one_moment_though_play_goes_on(veteran, backend, store, monkeypatch):
    before = in_one_job(backend)
    after_the_first_job(
        store, monkeypatch, lambda: backend.casino_round(ANN, WINNING, place=OTHER_SERVER)
    )
    (part,) = await download(store)
    assert gzip.decompress(part.gzipped) == before != in_one_job(backend)


async def test_a_file_that_a_deletion_overtakes_is_not_passed_off_as_whole(
    veteran, backend, store, monkeypatch
):
    after_the_first_job(store, monkeypatch, lambda: backend.do(privacy.erase_some, ANN.user_id))
    with pytest.raises(RowsDeleted):
        await download(store)


async def test_a_damaged_round_is_left_out_and_the_rest_are_given(veteran, backend, store):
    rounds = len(json.loads(in_one_job(backend))["history"])
    backend.sql(
        "UPDATE history SET round = :torn WHERE id = (SELECT max(id) FROM history)", torn=b"{"
    )
    (part,) = await download(store)
    assert len(json.loads(gzip.decompress(part.gzipped))["history"]) == rounds - 1


async def test_no_job_of_a_download_reads_much_more_than_a_page(veteran, store, rows_by_job):
    await download(store)
    assert sum(rows_by_job) > 370
    assert max(rows_by_job) <= 2 * PAGE


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
async def test_a_download_holds_far_less_in_memory_than_it_sends(backend, url, store):
    make_veteran(url, ANN, [GUILD, OTHER_GUILD], NOON, movements=20_000, rounds=1_500)
    sent = 0
    tracemalloc.start()
    try:
        async for part in export_in_parts(store, ANN.user_id, NOON, GUILD, 50_000):
            sent += int.from_bytes(part.gzipped[-4:], "little")  # gzip ends with the full length
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < sent / 3


def test_deleting_goes_a_page_at_a_time_with_the_books_clean_throughout(
    veteran, backend, rows_by_job
):
    chips, others = (
        backend.chips(ANN),
        backend.sql(f"SELECT * FROM ledger WHERE user_id = {BOB.user_id}"),
    )
    touched = []
    while backend.do(privacy.erase_some, ANN.user_id):
        touched.append(rows_by_job[-1])
        assert (backend.differences(), backend.chips(ANN)) == ((), chips)
    touched.append(rows_by_job[-1])
    assert max(touched) <= 5 * PAGE
    assert str(ANN.user_id) not in repr(backend.contents())
    assert backend.differences() == ()
    assert set(others) <= set(backend.sql("SELECT * FROM ledger"))


def test_deleting_ends_even_if_no_rows_can_be_summed(backend):
    backend.grant(ANN, 5)
    for cause_id in range(2 * PAGE):
        backend.sql(
            "INSERT INTO ledger (user_id, guild_id, at, wallet, stake, reason, cause_id) "
            f"VALUES ({ANN.user_id}, {GUILD}, 0, 0, 1, 'bet', {cause_id})"
        )
    assert not all(backend.do(privacy.erase_some, ANN.user_id) for _ in range(5))
    assert backend.count("ledger") == 0
