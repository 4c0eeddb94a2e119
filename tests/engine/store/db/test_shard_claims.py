import asyncio
from contextlib import AsyncExitStack, closing

import pytest
from alembic import command

from engine.store import expiring_flags
from engine.store.db import shard_lease
from engine.store.db.connection import Connection
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import open_database, revision_of
from engine.store.schema import DAY
from tests.support.backend import Backend
from tests.support.command import croupier
from tests.support.loopback import until
from tests.support.postgres import cut_off, fresh_database
from tests.support.shards import claim

postgresql_only = pytest.mark.parametrize("url", ["postgresql"], indirect=True)


def move_leases(backend, seconds):
    backend.sql("UPDATE markers SET expires_at = expires_at + :seconds", seconds=seconds)


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ((), (), False),
        ((), (2, [1]), False),
        ((2, [1]), (2,), False),
        ((4, [0, 1]), (4, [1, 2]), False),
        ((2, [0]), (4, [1]), False),
        ((4, [0, 1]), (4, [2, 3]), True),
        ((12, [1]), (12, [11]), True),
    ],
)
async def test_only_separate_shards_of_one_count_are_held_together(
    url, tmp_path, first, second, together
):
    async with claim(url, tmp_path, *second) as later:
        async with claim(url, tmp_path, *first) as earlier:
            assert await earlier.take()
            assert await later.take() is together
        assert together or await later.take()


async def test_a_refused_claim_holds_none_of_its_shards(url, tmp_path):
    async with AsyncExitStack() as stack:
        claims = [claim(url, tmp_path, 4, ids) for ids in ([1], [0, 1], [0])]
        taken = [await (await stack.enter_async_context(each)).take() for each in claims]
    assert taken == [True, False, True]


async def test_one_of_many_that_ask_at_once_gets_them(url, tmp_path):
    async with AsyncExitStack() as stack:
        claims = [await stack.enter_async_context(claim(url, tmp_path)) for _ in range(6)]
        assert sum(await asyncio.gather(*(each.take() for each in claims))) == 1


async def test_a_link_to_a_file_shares_its_locks(tmp_path):
    (tmp_path / "link").symlink_to(open_database(f"sqlite:///{tmp_path}/a/cards.db").path)
    async with (
        claim(f"sqlite:///{tmp_path}/a/cards.db", tmp_path) as first,
        claim(f"sqlite:///{tmp_path}/link", tmp_path) as second,
    ):
        assert (await first.take(), await second.take()) == (True, False)


@pytest.mark.parametrize("revision", REVISIONS[:-1])
async def test_a_lease_needs_no_migration_and_outlasts_one(revision, tmp_path, monkeypatch):
    upgrade = command.upgrade
    with fresh_database() as url:
        with monkeypatch.context() as patch:
            patch.setattr(command, "upgrade", lambda config, _: upgrade(config, revision))
            open_database(url)
        async with claim(url, tmp_path) as first, claim(url, tmp_path) as second:
            assert (await first.take(), await second.take()) == (True, False)
            assert revision_of(Database(url)) == revision
            open_database(url)
            assert not await second.take()


@postgresql_only
@pytest.mark.parametrize("seconds", [-shard_lease.LEASE_SECONDS, DAY])
async def test_a_lease_that_lapsed_or_is_from_another_clock_is_taken_and_stops_its_holder(
    url, backend, tmp_path, seconds
):
    async with claim(url, tmp_path / "a") as first, claim(url, tmp_path / "b") as second:
        assert await first.take()
        move_leases(backend, seconds)
        assert await second.take()
        await asyncio.wait_for(first.until_lost(), 30)
        with (
            closing(Connection(backend.database, first.confirm)) as db,
            pytest.raises(Unavailable, match="taken over"),
        ):
            db.run(lambda db: None)


@postgresql_only
async def test_a_lease_outlasts_an_outage_a_purge_and_a_start_of_other_shards(
    url, backend, tmp_path, monkeypatch, caplog
):
    caplog.set_level("DEBUG", shard_lease.__name__)
    monkeypatch.setattr(shard_lease, "_RENEW_SECONDS", 0.05)
    async with claim(url, tmp_path, 2, [0]) as first, claim(url, tmp_path, 2, [1]) as other:
        assert await first.take()
        lost = asyncio.create_task(first.until_lost())
        with cut_off(url):
            await until(lambda: "Could not renew" in caplog.text)
        ((before,),) = backend.sql("SELECT expires_at FROM markers")
        backend.run(expiring_flags.purge, backend.now + 3650 * DAY)
        assert await other.take()
        await until(lambda: backend.sql("SELECT min(expires_at) FROM markers")[0][0] > before)
        assert (backend.count("markers"), lost.done()) == (2, False)
        lost.cancel()
    assert backend.count("markers") == 0


@postgresql_only
async def test_a_lease_needs_no_disk_and_is_not_copied(url, backend, tmp_path):
    (tmp_path / "a file").touch()
    target = f"sqlite:///{tmp_path}/new"
    async with claim(url, tmp_path / "a file") as held:
        assert await held.take()
        move_leases(backend, -DAY)
        assert croupier("copy", url, target).returncode == 0
    with closing(Backend(Database(target))) as copied:
        assert copied.count("markers") == 0


async def test_a_lease_in_a_restored_table_is_lost_however_new_the_dump(tmp_path):
    with fresh_database() as url, closing(Backend(open_database(url))) as backend:
        async with claim(url, tmp_path) as held:
            assert await held.take()
            backend.sql("ALTER TABLE markers RENAME TO dumped")
            backend.sql("CREATE TABLE markers AS TABLE dumped")
            await asyncio.wait_for(held.until_lost(), 10)


async def test_a_running_bots_database_is_neither_copied_nor_migrated(
    empty_url, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _, to=command.upgrade: to(config, "3"))
        open_database(empty_url)
    settings = {"DATABASE_URL": empty_url}
    async with claim(empty_url, tmp_path) as held:
        assert await held.take()
        for words in (["copy", empty_url, f"sqlite:///{tmp_path}/new"], ["migrate"]):
            run = await asyncio.to_thread(croupier, *words, env=settings)
            assert (run.returncode, "A bot is running" in run.stderr) == (2, True)
    assert (revision_of(Database(empty_url)), (tmp_path / "new").exists()) == ("3", False)
    assert croupier("migrate", env=settings).returncode == 0
