import asyncio
import sqlite3
import threading
from contextlib import closing
from functools import partial

import psycopg
import pytest
from sqlalchemy import text

from engine.store import guild_settings
from engine.store.db import database, workers
from engine.store.db.connection import Conflict, Connection
from engine.store.db.errors import Locked, Unavailable
from engine.store.db.upgrade import open_database
from engine.store.db.workers import Store
from engine.text.errors import Refused
from tests.support.backend import change_settings
from tests.support.loopback import until
from tests.support.postgres import cut_off


@pytest.fixture
async def store(backend):
    store = Store(backend.database)
    yield store
    await store.close()


def save(guild_id, then=lambda db: None):
    def job(db):
        change_settings(db, guild_id, hints=False)
        then(db)
        return guild_id

    return job


def saved(backend):
    query = text("SELECT guild_id FROM houses ORDER BY guild_id")
    return [guild_id for (guild_id,) in backend.db.run(lambda db: db.rows(query), write=False)]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda db: 1 / 0, ZeroDivisionError),
        (lambda db: next(iter(())), RuntimeError),
        (lambda db: change_settings(db, 9, min_bet=20, max_bet=10), Refused),
        (lambda db: db.change(text("INSERT INTO houses SELECT * FROM houses")), Conflict),
    ],
)
async def test_a_failing_job_is_undone_and_spares_its_batch(store, backend, fault, error):
    writes = (store.write(0, job) for job in (save(1), save(2, fault), save(3)))
    async with asyncio.timeout(30):
        first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert (first, type(second), third) == (1, error, 3)
    assert saved(backend) == [1, 3]


@pytest.mark.parametrize("query", ["SELECT missing FROM houses", "SELEC 1", "SELECT nothing(1)"])
async def test_a_faulty_query_is_no_outage_and_spares_its_batch(store, backend, query):
    jobs = save(1), save(2, lambda db: db.rows(text(query))), save(3)
    _, fault, _ = await asyncio.gather(*(store.write(0, j) for j in jobs), return_exceptions=True)
    assert isinstance(fault, sqlite3.Error | psycopg.Error)
    assert saved(backend) == [1, 3]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
async def test_a_table_that_a_restore_has_dropped_is_an_outage(store):
    with pytest.raises(Unavailable, match="dropped"):
        await store.read(lambda db: db.rows(text("SELECT 1 FROM dropped")))


async def test_nothing_is_returned_or_seen_before_the_commit(store, backend):
    reached, release = threading.Event(), threading.Event()
    slow = save(2, lambda db: (reached.set(), release.wait(30)))
    writes = [asyncio.create_task(store.write(0, job)) for job in (save(1), slow)]
    await asyncio.to_thread(reached.wait, 30)
    early = (
        writes[0].done(),
        saved(backend),
        (await store.read(partial(guild_settings.load, guild_id=1))).hints,
    )
    release.set()
    assert early == (False, [], True)
    await writes[0]
    assert saved(backend) == [1, 2]


async def test_jobs_that_arrive_during_a_commit_share_the_next_with_no_timer(backend, monkeypatch):
    transactions, reached, release = [], threading.Event(), threading.Event()
    store = Store(backend.database, confirm=transactions.append)
    loop = asyncio.get_running_loop()
    slow = save(1, lambda db: (reached.set(), release.wait(30)))
    writes = [asyncio.create_task(store.write(0, slow))]
    await asyncio.to_thread(reached.wait, 30)
    for guild_id in (2, 3, 4):
        writes.append(asyncio.create_task(store.write(0, save(guild_id))))
        await asyncio.sleep(0)
    delays, call_later = [], loop.call_later
    with monkeypatch.context() as patch:
        patch.setattr(loop, "call_later", lambda *how: delays.append(how[0]) or call_later(*how))
        release.set()
        assert await asyncio.gather(*writes) == [1, 2, 3, 4]
    await store.close()
    assert len(transactions) == 2
    assert set(delays) <= {workers._ANSWER_SECONDS}


async def test_closing_saves_the_jobs_that_are_still_queued(backend):
    store = Store(backend.database)
    for guild_id in range(120):
        store.write_soon(0, save(guild_id))
    await store.close()
    assert saved(backend) == [*range(120)]


async def test_more_jobs_than_one_commit_takes_run_in_order(store):
    order = []
    await asyncio.gather(*(store.write(0, lambda db, n=n: order.append(n)) for n in range(130)))
    assert order == [*range(130)]


async def test_a_caller_who_stops_waiting_holds_nobody_up(store):
    writes = [asyncio.create_task(store.write(0, save(n))) for n in (1, 2)]
    await asyncio.sleep(0)
    writes[0].cancel()
    assert await writes[1] == 2


def test_a_failed_commit_fails_every_job_and_is_not_tried_again(backend, monkeypatch):
    execute, runs = Connection._execute, []

    def full_disk(db, sql, values=None):
        if sql == "COMMIT":
            raise Unavailable("The disk is full.")
        execute(db, sql, values)

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "_execute", full_disk)
        outcomes = backend.db.run_together([save(1, runs.append), save(2)], write=True)
    assert [type(outcome) for outcome in outcomes] == [Unavailable] * 2
    assert (len(runs), saved(backend)) == (1, [])


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_a_locked_file_is_unavailable_until_it_is_free(url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    locked = database.Database(url)
    with closing(Connection(locked)) as db:
        with closing(sqlite3.connect(locked.path)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            with pytest.raises(Unavailable, match="locked"):
                db.run(save(1))
        assert db.run(save(2)) == 2


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_restarted_server_is_connected_to_again(backend, url):
    backend.run(save(1))
    with cut_off(url):
        pass
    backend.run(save(2))
    with cut_off(url), pytest.raises(Unavailable):
        backend.run(save(3))
    assert saved(backend) == [1, 2]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_locked_row_fails_only_the_jobs_that_need_it(backend, url):
    backend.run(save(2))
    with psycopg.connect(url) as rival:
        rival.execute("SELECT * FROM houses FOR UPDATE")
        outcomes = backend.db.run_together([save(1), save(2), save(3)], write=True)
    assert [type(outcome) for outcome in outcomes] == [int, Locked, int]
    assert saved(backend) == [1, 2, 3]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
async def test_a_server_that_stalls_is_hung_up_on(store, backend, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "_ANSWER_SECONDS", 0.2)
        with pytest.raises(Unavailable):
            await store.write(0, lambda db: db.rows(text("SELECT pg_sleep(20)")))
    assert await store.write(0, save(1)) == 1


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_direct_connection_prepares_the_statements_that_it_repeats(backend):
    for _ in range(10):
        backend.count("wallets")
    assert backend.count("pg_prepared_statements WHERE position('wallets' in statement) > 0")


async def test_a_job_that_nobody_waits_for_is_saved_in_order_and_fails_alone(backend, store):
    store.write_soon(1, save(1))
    await until(lambda: saved(backend) == [1])
    store.write_soon(2, save(2))
    assert await store.write(3, save(3)) == 3
    assert saved(backend) == [1, 2, 3]
    store.write_soon(4, save(4, then=lambda db: 1 / 0))
    assert await store.write(5, save(5)) == 5
    store.write_soon(6, save(6))
    await until(lambda: saved(backend) == [1, 2, 3, 5, 6])


async def test_a_closed_store_leaves_everything_in_the_one_file(tmp_path):
    opened = open_database(f"sqlite:///{tmp_path}/cards.db")
    for guild_id in range(300):  # two connections that close together clash only now and then
        store = Store(opened)
        await store.write(guild_id, save(guild_id))
        await store.read(lambda db: db.rows(text("SELECT guild_id FROM houses")))
        await store.close()
        assert not (tmp_path / "cards.db-wal").exists()
