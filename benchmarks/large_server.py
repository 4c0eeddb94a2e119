"""A server of 100,000 made-up members, who have all played. A few are known to have left."""

import random
from collections import defaultdict

from sqlalchemy import Table

from engine.games.guild_settings import GuildSettings
from engine.games.registry import GAMES
from engine.store import schema
from engine.store.db.database import Database
from engine.store.server_calendar import week_of

MEMBERS = 100_000
_ONE_ABSENT_IN = 100
POOREST = 1 << 59  # a user id: the lowest rank takes the longest to count


def fill(database: Database, guild_id: int, now: float) -> None:
    dice = random.Random(0)
    rows: dict[Table, list[dict[str, object]]] = defaultdict(list)
    for number in range(MEMBERS):
        owner: dict[str, object] = {"user_id": POOREST + number, "guild_id": guild_id}
        wins = number and 1 + int(dice.expovariate(0.05))
        balance = number and 1 + int(dice.lognormvariate(7, 1))
        net = balance - 1000
        rows[schema.wallets].append(
            owner
            | {"name": f"member{number}", "balance": balance, "wins": wins, "winnings": wins}
            | {"played_season": 1, "played_tournament": 1}
            | {"absent_at": 1 if number % _ONE_ABSENT_IN == 1 else None}
        )
        rows[schema.ledger].append(
            owner | {"at": now, "wallet": balance, "stake": 0, "reason": "opening"}
        )
        rounds = dict.fromkeys(("won", "lost", "pushed"), wins)
        for game in dice.sample(list(GAMES), 2):
            record = {"game": game, "streak": wins, "best_streak": wins, "net": net}
            rows[schema.stats].append(owner | rounds | record)
        unsettled = dict.fromkeys(("chips", "rank", *rounds), 0)
        rows[schema.season_records].append(
            owner | unsettled | {"season": 1, "net": net, "played": 1}
        )
        week = week_of(now, GuildSettings())
        rows[schema.weekly_nets].append(owner | {"week": week, "net": net, "played": 1})
    with database.engine.connect() as connection:
        connection.exec_driver_sql(database.begin(write=True))
        for table, values in rows.items():
            connection.execute(table.insert(), values)
        connection.exec_driver_sql("COMMIT")
        if not database.path:
            connection.exec_driver_sql("VACUUM ANALYZE")  # as autovacuum soon would
