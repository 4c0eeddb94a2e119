"""Every test here also fails on a logged error, a kept view, a bad request or a lost chip."""

import logging
import shutil

import pytest

from engine.store.admin.audit import audit
from engine.store.db.upgrade import open_database
from tests.support.poker_night import ALICE, BOARD, BOB, CAROL, start
from tests.support.reference import DATA
from tests.support.schema import validate
from tests.support.simulated import simulated


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "croupier.sqlite3"
    open_database(f"sqlite:///{path}")
    return path


@pytest.fixture
def card_emoji():
    return False


@pytest.fixture
async def server(empty_database, tmp_path, card_emoji, caplog):
    path = shutil.copy(empty_database, tmp_path)
    async with simulated(path, card_emoji=card_emoji) as server:
        yield server
        assert server.kept_views == []
        assert (await server.bot.store.read(audit)).differences == ()
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert [r.exc_text or r.getMessage() for r in records if r.levelno >= logging.ERROR] == []
    if (DATA / "discord_openapi.json").exists():
        for request in server.requests:
            if request.json is not None:
                validate(request.method, request.path, request.json)


@pytest.fixture
def alice(server):
    return server.member("Alice")


@pytest.fixture
def bob(server):
    return server.member("Bob")


@pytest.fixture
def carol(server):
    return server.member("Carol")


@pytest.fixture
def manager(server):
    return server.member("Manager", manager=True)


@pytest.fixture
async def heads_up(server, alice, bob):
    """The public message of a Hold'em table, at which Alice is to act."""
    server.deal(f"{BOB} {ALICE} {BOARD}")
    return await start(alice, bob, buyin="1000")


@pytest.fixture
async def three_handed(server, alice, bob, carol):
    server.deal(f"{BOB} {CAROL} {ALICE} {BOARD}")
    return await start(alice, bob, carol, buyin="500", blinds="5/10")
