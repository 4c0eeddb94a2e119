"""A PostgreSQL database for one test, on the server that TEST_POSTGRES_URL names."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest


@contextmanager
def fresh_database(encoding="UTF8"):
    """Yields the URL of a new, empty database, and drops it afterwards."""
    server = urlsplit(_server_url())
    name = f"croupier_test_{secrets.token_hex(8)}"
    _administer(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'")
    try:
        query = f"?{server.query}" if server.query else ""
        yield f"{server.scheme}://{server.netloc}/{name}{query}"
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def pooled_database():
    """As `fresh_database`, but reached through the PgBouncer that TEST_PGBOUNCER_URL names."""
    pooler = urlsplit(_setting("TEST_PGBOUNCER_URL", "PgBouncer in transaction mode"))
    with fresh_database() as url:
        yield pooler._replace(path=urlsplit(url).path).geturl()


@contextmanager
def cut_off(url):
    """Ends one database's connections and refuses new ones, as a restarting server would.

    The server itself stays up, so tests that run in parallel notice nothing.
    """
    name = urlsplit(url).path.removeprefix("/")
    _administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    try:
        connections = f"pg_stat_activity WHERE datname = '{name}'"
        # The second pass waits until they are gone: waiting in the first would end them one by one.
        _administer(f"SELECT pg_terminate_backend(pid) FROM {connections}")
        _administer(f"SELECT pg_terminate_backend(pid, 5000) FROM {connections}")
        yield
    finally:
        _administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def _server_url():
    return _setting("TEST_POSTGRES_URL", "PostgreSQL")


def _setting(name, service):
    if url := os.environ.get(name):
        return url
    reason = f"needs {service}: set {name}, or run .ci/run"
    if os.environ.get("TEST_POSTGRES_REQUIRED"):
        pytest.fail(reason)
    pytest.skip(reason)


def _administer(statement):
    with psycopg.connect(_server_url(), autocommit=True) as connection:
        connection.execute(statement)
