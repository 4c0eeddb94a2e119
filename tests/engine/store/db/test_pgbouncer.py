"""Through PgBouncer in transaction mode, where no two transactions need share a session."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
from sqlalchemy import text

from engine.store.db import database
from engine.store.db.errors import Locked, Unavailable
from engine.store.db.upgrade import VERSION_TABLE, open_database
from tests.support.backend import ANN, BOB, WINNING, Backend
from tests.support.command import croupier
from tests.support.postgres import pooled_database

SESSIONS = 2  # the least that the pool may have
LIMITS = """SELECT pg_backend_pid(), current_setting('lock_timeout'),
    current_setting('idle_in_transaction_session_timeout'), current_setting('synchronous_commit')"""
LEFT_BEHIND = """
    SELECT name FROM pg_settings WHERE source = 'session' AND name LIKE '%timeout'
    UNION ALL SELECT statement FROM pg_prepared_statements
    UNION ALL SELECT statement FROM pg_cursors WHERE is_holdable
    UNION ALL SELECT 'a lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
"""


@pytest.fixture
def url():
    with pooled_database() as url:
        in_each_session(url, "SELECT 1")  # the pool opens them only as it needs them
        yield url
        assert in_each_session(url, LEFT_BEHIND) == [[]] * SESSIONS


def in_each_session(url, query):
    with ExitStack() as stack:
        clients = [stack.enter_context(psycopg.connect(url)) for _ in range(SESSIONS)]
        return [client.execute(query).fetchall() for client in clients]


def test_every_transaction_has_its_time_limits_whichever_session_it_gets(backend):
    seen = [
        backend.db.run(lambda db: db.row(text(LIMITS)), write=write)
        for write in (True, True, False, False) * 4
    ]
    assert len({session for session, *_ in seen}) > 1, "the pooler must be in transaction mode"
    assert {tuple(limits) for _, *limits in seen} == {("2s", "1min", "on")}


def test_a_locked_row_is_given_up_on(backend, url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    backend.grant(ANN, 1)
    with psycopg.connect(url) as rival:
        rival.execute("SET LOCAL idle_in_transaction_session_timeout = '20s'")  # if it is not
        rival.execute("SELECT * FROM wallets FOR UPDATE")
        with pytest.raises(Locked):
            backend.grant(ANN, 1)
        backend.grant(BOB, 1)
    assert (backend.chips(ANN), backend.chips(BOB)) == ((1001, 0), (1001, 0))


def test_a_start_gives_up_on_a_locked_schema(url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    open_database(url)
    with psycopg.connect(url) as rival:
        rival.execute("SET LOCAL idle_in_transaction_session_timeout = '20s'")  # if it does not
        rival.execute(f"LOCK TABLE {VERSION_TABLE}")
        with pytest.raises(Unavailable, match="tables are locked"):
            open_database(url)


def test_more_migrations_than_sessions_may_start_together(url):
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(lambda _: croupier("migrate", env={"DATABASE_URL": url}), "123"))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
    assert in_each_session(url, "SELECT count(*) FROM marker_key") == [[(1,)]] * SESSIONS


def test_a_database_is_copied_in_audited_and_copied_out(url, tmp_path):
    first, last = (f"sqlite:///{tmp_path / name}" for name in ("first", "last"))
    with closing(Backend(open_database(first))) as source:
        for _ in range(10):
            source.casino_round(ANN, WINNING)
        source.shared_casino()
        before = source.contents()
    for words in (("copy", first, url), ("audit",), ("copy", url, last)):
        run = croupier(*words, env={"DATABASE_URL": url})
        assert (run.returncode, run.stderr) == (0, "")
        assert run.stdout.endswith("All chips agree.\n")
    with closing(Backend(open_database(last))) as copied:
        assert copied.contents() == before
