"""Give a member a long past, faster than they could play it. The audit stays clean."""

import itertools
import random
import re
from collections import Counter
from contextlib import closing

from engine.store import live_tables
from engine.store.db.upgrade import open_database
from engine.store.members import Place
from engine.store.schema import history, ledger, wallets
from tests.support.backend import Backend, buttons_of

_REALLY_PLAYED = 5  # in each server
_ROWS_AT_ONCE = 10_000
_SECRET = re.compile(b"[0-9a-f]{64}")


def make_veteran(url, member, guild_ids, now, *, movements, rounds):
    """Leaves at least that many ledger rows and rounds, shuffled among the servers.

    The rounds are copies of a few real ones. Each has seeds of its own, so that it takes as much
    room in a compressed file as a real round, though its proof does not hold.
    """
    dice, database = random.Random(member.user_id), open_database(url)
    with closing(Backend(database)) as backend:
        backend.now = database.started_at = now  # or a running bot would reseed these tables
        for guild_id in [*guild_ids] * _REALLY_PLAYED:
            _play(backend, member, guild_id)
        played = backend.sql(f"SELECT round FROM history WHERE user_id = {member.user_id}")

    def moments(count):
        for left in reversed(range(count)):
            owner = {"user_id": member.user_id, "guild_id": dice.choice(guild_ids)}
            yield owner | {"at": now - left * dice.uniform(9.99, 10)}, dice.getrandbits(60)

    won = Counter()

    def bets():
        for row, table_id in moments(-(-movements // 2)):
            bet = dice.choice([10, 25, 50, 100])
            payout = bet * dice.choice([0, 2] if won[row["guild_id"]] >= bet else [2])
            won[row["guild_id"]] += payout - bet
            yield row | {"wallet": -bet, "stake": bet, "reason": "bet", "cause_id": table_id}
            yield row | {"wallet": payout, "stake": -bet, "reason": "payout", "cause_id": table_id}

    def copies():
        for row, table_id in moments(rounds):
            saved = _SECRET.sub(lambda _: dice.randbytes(32).hex().encode(), dice.choice(played)[0])
            yield row | {"table_id": table_id, "round": saved}

    with database.engine.connect() as connection:
        connection.exec_driver_sql(database.begin(write=True))
        for table, rows in ((ledger, bets()), (history, copies())):
            while batch := list(itertools.islice(rows, _ROWS_AT_ONCE)):
                connection.execute(table.insert(), batch)
        for guild_id, chips in won.items():
            wallet = wallets.update().filter_by(user_id=member.user_id, guild_id=guild_id)
            connection.execute(wallet.values(balance=wallets.c.balance + chips))
        connection.exec_driver_sql("COMMIT")


def _play(backend, member, guild_id):
    table = backend.open(member, "casino", Place(guild_id, member.user_id), bet="10")
    for move in ("decline", "stand"):
        if move in {button.name for button in buttons_of(table)}:
            table = backend.press(table, member, move)
    backend.run(live_tables.delete, table.table_id)  # nothing is at stake on it
