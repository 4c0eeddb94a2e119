"""/privacy, for members whose records are long."""

import asyncio
import gzip
import json

import pytest

from cogs.api.clock import now
from cogs.records import downloads
from engine.store import member_deletion, member_rows, schema
from engine.store.db.connection import Connection
from engine.store.members import Member
from engine.tables.export_data import export_data
from tests.support.veteran import make_veteran

DOWNLOAD = "privacy:download"


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setitem(member_rows.PAGE_ROWS, schema.ledger, 20)
    monkeypatch.setitem(member_rows.PAGE_ROWS, schema.history, 10)
    monkeypatch.setattr(member_deletion, "_PAGES_DELETED", 1)


@pytest.fixture
def age(server):
    def age(person, movements=200, rounds=40):
        member, url = Member(person.id, "Veteran"), server.settings.database_url
        make_veteran(url, member, [server.guild.id], now(), movements=movements, rounds=rounds)

    return age


@pytest.fixture
def steps(monkeypatch):
    """Whose long download began or ended, in order."""
    steps, export = [], downloads.export_in_parts

    async def noted(store, user_id, *rest):
        steps.append(user_id)
        async for part in export(store, user_id, *rest):
            yield part
        steps.append(user_id)

    monkeypatch.setattr(downloads, "export_in_parts", noted)
    return steps


async def stored(server, person):
    return await server.bot.store.read(lambda db: export_data(db, person.id, now()))


async def download(person):
    return await person.press(await person.open("privacy"), "Download")


async def together(server, custom_id, *people):
    return await server.at_once(*[(p, await p.open("privacy"), custom_id) for p in people])


@pytest.mark.parametrize("rows", [{"movements": 0}, {"rounds": 0}])
async def test_a_long_ledger_or_history_is_read_in_pages_and_comes_as_the_usual_file(
    server, alice, age, rows, steps
):
    age(alice, **rows)
    assert (await download(alice)).files == {"croupier-data.json": await stored(server, alice)}
    assert steps == [alice.id] * 2


@pytest.mark.parametrize("rows", [{}, {"movements": 0, "rounds": 0}], ids=["long", "short"])
async def test_a_file_over_the_limit_is_compressed(server, alice, age, rows, monkeypatch):
    age(alice, **rows)
    whole = await stored(server, alice)
    monkeypatch.setattr(downloads, "_MOST_BYTES", len(whole) - 1)
    assert gzip.decompress((await download(alice)).files["croupier-data.json.gz"]) == whole


async def test_a_file_that_is_still_over_the_limit_comes_in_parts(server, alice, age, monkeypatch):
    age(alice)
    monkeypatch.setattr(downloads, "_MOST_BYTES", 6_000)
    answer, whole = await download(alice), json.loads(await stored(server, alice))
    *earlier, last = answer.private.splitlines()
    assert earlier
    assert all("More follows" in line for line in earlier)
    assert f"part {len(earlier) + 1} of your data, the last" in last
    names = [f"croupier-data-part-{number + 1}.json.gz" for number in range(len(earlier) + 1)]
    files = [json.loads(gzip.decompress(answer.files[name])) for name in names]
    for name in ("ledger", "history"):
        assert [row for file in files for row in file[name]] == whole[name]


async def test_long_downloads_take_turns_and_an_ordinary_one_goes_past_them(
    server, alice, bob, carol, age, steps, monkeypatch
):
    age(alice)
    age(bob)
    send = downloads.Downloads.send

    async def carol_comes_late(self, reply):
        while reply.member.user_id == carol.id and not steps:
            await asyncio.sleep(0)
        await send(self, reply)

    monkeypatch.setattr(downloads.Downloads, "send", carol_comes_late)
    first, again, second, ordinary = await together(server, DOWNLOAD, alice, alice, bob, carol)
    assert steps == [alice.id, alice.id, bob.id, bob.id]
    assert "still writing" in again.refusal
    assert all(answer.files for answer in (first, second, ordinary))
    assert ordinary.message.stored.id < first.messages[-1].stored.id
    assert (await download(alice)).files


async def test_in_a_group_dm_the_last_follow_up_says_where_to_get_the_rest(
    server, alice, age, monkeypatch
):
    age(alice, movements=600)
    monkeypatch.setattr(downloads, "_MOST_BYTES", 4_000)
    answer = await download(alice.at(server.new_group_dm()))
    assert len(answer.result.followups) == 5
    assert "Press Download in a server" in answer.messages[-1].text


async def test_a_download_that_would_outlast_its_token_says_so_and_frees_its_turn(
    alice, age, monkeypatch
):
    age(alice)
    with monkeypatch.context() as patch:
        patch.setattr(downloads, "_MOST_SECONDS", 0)
        assert "in time" in (await download(alice)).refusal
    assert (await download(alice)).files


async def test_a_download_that_a_deletion_overtakes_says_so(server, alice, age):
    age(alice)
    menu = await alice.open("privacy")
    answer, _ = await server.at_once((alice, menu, DOWNLOAD), (alice, menu, "privacy:erase"))
    assert "was deleted as I read it" in answer.refusal


async def test_deletions_share_no_commit_and_leave_nothing(server, alice, bob, age, monkeypatch):
    age(alice)
    age(bob)
    run, delete, pages = Connection.run_together, member_deletion.delete_some, []

    def commit(db, jobs, *, write):
        pages.extend([0] * write)
        return run(db, jobs, write=write)

    def delete_and_count(db, user_id):
        pages[-1] += 1
        return delete(db, user_id)

    monkeypatch.setattr(Connection, "run_together", commit)
    monkeypatch.setattr(member_deletion, "delete_some", delete_and_count)
    answers = await together(server, "privacy:erase", alice, bob)
    assert (sum(pages) > 20, max(pages)) == (True, 1)
    for person, answer in zip((alice, bob), answers, strict=True):
        assert "has been deleted" in answer.refusal
        left = json.loads(await stored(server, person))
        assert left["wallets"] == left["ledger"] == left["history"] == []
