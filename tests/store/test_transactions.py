import asyncio
import sqlite3
import threading
from contextlib import closing
from functools import partial

import psycopg
import pytest
from sqlalchemy import text

from engine.errors import Locked, Refused, Unavailable
from engine.store import database, houses, lanes
from engine.store.lanes import Store
from engine.store.transaction import Conflict, Transaction
from tests.support.postgres import cut_off


@pytest.fixture
async def store(hall):
    store = Store(hall.database)
    yield store
    await store.close()


def save(guild_id, then=lambda tx: None):
    def job(tx):
        houses.change(tx, guild_id, hints=False)
        then(tx)
        return guild_id

    return job


def saved(hall):
    query = text("SELECT guild_id FROM houses ORDER BY guild_id")
    return [guild_id for (guild_id,) in hall.tx.run(lambda tx: tx.rows(query), write=False)]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda tx: 1 / 0, ZeroDivisionError),
        (lambda tx: next(iter(())), RuntimeError),
        (lambda tx: houses.change(tx, 9, min_bet=20, max_bet=10), Refused),
        (lambda tx: tx.change(text("INSERT INTO houses SELECT * FROM houses")), Conflict),
    ],
)
async def test_a_failing_job_is_undone_and_spares_its_batch(store, hall, fault, error):
    writes = (store.write(0, job) for job in (save(1), save(2, fault), save(3)))
    async with asyncio.timeout(30):
        first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert (first, type(second), third) == (1, error, 3)
    assert saved(hall) == [1, 3]


async def test_nothing_is_returned_or_seen_before_the_commit(store, hall):
    reached, release = threading.Event(), threading.Event()
    slow = save(2, lambda tx: (reached.set(), release.wait(30)))
    writes = [asyncio.create_task(store.write(0, job)) for job in (save(1), slow)]
    await asyncio.to_thread(reached.wait, 30)
    early = (
        writes[0].done(),
        saved(hall),
        (await store.read(partial(houses.load, guild_id=1))).hints,
    )
    release.set()
    assert early == (False, [], True)
    await writes[0]
    assert saved(hall) == [1, 2]


async def test_more_jobs_than_one_commit_takes_run_in_order(store):
    order = []
    await asyncio.gather(*(store.write(0, lambda tx, n=n: order.append(n)) for n in range(130)))
    assert order == [*range(130)]


async def test_a_caller_who_stops_waiting_holds_nobody_up(store):
    writes = [asyncio.create_task(store.write(0, save(n))) for n in (1, 2)]
    await asyncio.sleep(0)
    writes[0].cancel()
    assert await writes[1] == 2


def test_a_failed_commit_fails_every_job_and_is_not_tried_again(hall, monkeypatch):
    execute, runs = Transaction._execute, []

    def full_disk(tx, sql, values=None):
        if sql == "COMMIT":
            raise Unavailable("The disk is full.")
        execute(tx, sql, values)

    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "_execute", full_disk)
        outcomes = hall.tx.run_together([save(1, runs.append), save(2)], write=True)
    assert [type(outcome) for outcome in outcomes] == [Unavailable] * 2
    assert (len(runs), saved(hall)) == (1, [])


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_a_locked_file_is_unavailable_until_it_is_free(url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    locked = database.Database(url)
    with closing(Transaction(locked)) as tx:
        with closing(sqlite3.connect(locked.path)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            with pytest.raises(Unavailable, match="locked"):
                tx.run(save(1))
        assert tx.run(save(2)) == 2


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_restarted_server_is_connected_to_again(hall, url):
    hall.run(save(1))
    with cut_off(url):
        pass
    hall.run(save(2))
    with cut_off(url), pytest.raises(Unavailable):
        hall.run(save(3))
    assert saved(hall) == [1, 2]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_locked_row_fails_only_the_jobs_that_need_it(hall, url):
    hall.run(save(2))
    with psycopg.connect(url) as rival:
        rival.execute("SELECT * FROM houses FOR UPDATE")
        outcomes = hall.tx.run_together([save(1), save(2), save(3)], write=True)
    assert [type(outcome) for outcome in outcomes] == [int, Locked, int]
    assert saved(hall) == [1, 2, 3]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
async def test_a_server_that_stalls_is_hung_up_on(store, hall, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lanes, "_ANSWER_SECONDS", 0.2)
        with pytest.raises(Unavailable):
            await store.write(0, lambda tx: tx.rows(text("SELECT pg_sleep(20)")))
    assert await store.write(0, save(1)) == 1
