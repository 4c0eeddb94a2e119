"""What others wait, and what memory grows by, while long-time players download and delete.

    python -m benchmarks.download [--members N] [EMPTY_DATABASE_URL]

With no address it uses a temporary SQLite file. It exits with 1 on a missed target.
"""

import argparse
import asyncio
import gzip
import sys
import time
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from benchmarks.figures import Figure, report
from benchmarks.scratch import empty_database, scratch_folder
from engine.store import members
from engine.store.admin.audit import audit
from engine.store.db.connection import Connection
from engine.store.db.database import Database
from tests.support.loopback import (
    BotProcess,
    Callback,
    Channel,
    Exchange,
    Loopback,
    Member,
    Message,
    until,
)
from tests.support.veteran import make_veteran

_MOVEMENTS, _ROUNDS, _SERVERS = 400_000, 50_000, 3
_MOST_SECONDS, _MOST_MEGABYTES = 2, 100
_PATIENCE_SECONDS = 15 * 60


class _Row(Struct):
    id: int


class _File(Struct):
    ledger: list[_Row]
    history: list[_Row]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("address", nargs="?", metavar="EMPTY_DATABASE_URL")
    parser.add_argument("--members", type=int, default=1, help="how many press at once")
    arguments = parser.parse_args()
    with scratch_folder() as folder:
        address = empty_database(arguments.address, folder)
        if not asyncio.run(_run(address, folder, arguments.members)):
            sys.exit("A target was missed.")


async def _run(address: str, folder: Path, count: int) -> bool:
    async with Loopback() as discord:
        guilds = [discord.guild() for _ in range(_SERVERS)]
        veterans = [discord.member(f"veteran{number}") for number in range(count)]
        for veteran in veterans:
            member, guild_ids = members.Member(veteran.id, veteran.name), [g.id for g in guilds]
            make_veteran(
                address, member, guild_ids, time.time(), movements=_MOVEMENTS, rounds=_ROUNDS
            )
        stored = [_stored(address, veteran) for veteran in veterans]
        bot = await discord.launch(folder, {"DATABASE_URL": address})
        channel = guilds[0].channel()
        menus = [(each, (await each.slash(channel, "privacy")).message) for each in veterans]
        print(
            f"{Database(address).engine.name}; {count} at once, "
            f"each with {_MOVEMENTS:,} ledger rows and {_ROUNDS:,} rounds"
        )
        await _watch("At rest", asyncio.sleep(2), discord, bot, channel)

        presses = [veteran.click(menu, "Download") for veteran, menu in menus]
        sent = until(lambda: all(map(_has_ended, presses)), _PATIENCE_SECONDS)
        met = await _watch("Download", sent, discord, bot, channel)
        for press, ids in zip(presses, stored, strict=True):
            met &= _is_whole(press, ids)

        for veteran, menu in menus:
            await veteran.click(menu, "Delete")
        for veteran, menu in menus:
            veteran.click(menu, "Delete everything")
        gone = until(lambda: all("been deleted" in m.text for _, m in menus), _PATIENCE_SECONDS)
        met &= await _watch("Delete", gone, discord, bot, channel)
        with closing(Connection(Database(address))) as db:
            clean = not db.run(audit, write=False).differences
        return met and clean and all(_stored(address, each) == ([], []) for each in veterans)


async def _watch(
    name: str, work: Awaitable[object], discord: Loopback, bot: BotProcess, channel: Channel
) -> bool:
    """New members read, write and download for as long as `work` lasts."""
    began, waits, sizes = time.monotonic(), [], [bot.rss]
    working = asyncio.ensure_future(work)

    async def timed(exchange: Exchange) -> Exchange:
        asked = time.monotonic()
        answered = await exchange.answered(_PATIENCE_SECONDS)
        served = answered and "my database" not in exchange.text
        waits.append(time.monotonic() - asked if served else float("inf"))
        return exchange

    async def visit(command: str) -> None:
        while not working.done():
            member = discord.member("visitor")
            answer = await timed(member.slash(channel, command))
            if command == "privacy":
                await timed(member.click(answer.message, "Download"))
            await asyncio.sleep(0.1)

    async def weigh() -> float:
        while not working.done():
            sizes.append(bot.rss)
            await asyncio.sleep(0.005)
        return time.monotonic() - began

    commands = ("chips", "blackjack", "daily", "privacy")
    seconds, _ = await asyncio.gather(weigh(), asyncio.gather(working, *map(visit, commands)))
    growth = (max(sizes) - sizes[0]) / 1e6
    return report(
        [
            Figure(f"{name}: seconds", seconds),
            Figure(f"{name}: the slowest of {len(waits):,} answers, s", max(waits), _MOST_SECONDS),
            Figure(f"{name}: growth in memory, MB", growth, _MOST_MEGABYTES),
        ]
    )


def _messages(press: Exchange) -> list[Message]:
    return [press.message] if press.callback is Callback.MESSAGE else press.followups


def _has_ended(press: Exchange) -> bool:
    return any("More follows" not in message.text for message in _messages(press))


def _is_whole(press: Exchange, stored: tuple[list[int], list[int]]) -> bool:
    files = {name: data for each in _messages(press) for name, data in each.files.items()}
    movements, rounds = [], []
    for name, data in files.items():
        text = gzip.decompress(data) if name.endswith(".gz") else data
        file = msgspec.json.decode(text, type=_File)
        movements += [row.id for row in file.ledger]
        rounds += [row.id for row in file.history]
        print(f"  {name}: {len(data) / 1e6:.1f} MB, holding {len(text) / 1e6:.0f} MB of JSON")
    fits = all(len(data) <= press.payload["attachment_size_limit"] for data in files.values())
    whole = fits and (movements, rounds[::-1]) == stored
    print("  whole" if whole else f"  NOT WHOLE: {press.text}")
    return whole


def _stored(address: str, member: Member) -> tuple[list[int], list[int]]:
    """The ids of a member's ledger rows and rounds."""
    with Database(address).engine.connect() as connection:
        query = f"SELECT id FROM {{}} WHERE user_id = {member.id} ORDER BY id"
        movements, rounds = (
            list(connection.exec_driver_sql(query.format(table)).scalars())
            for table in ("ledger", "history")
        )
    return movements, rounds


if __name__ == "__main__":
    main()
