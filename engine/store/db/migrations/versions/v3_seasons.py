"""Seasons, and each member's net winnings, which start from what the ledger already holds."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Connection, Double, Text

revision = "3"
down_revision = "2"

_DAY = 24 * 60 * 60
_IN_GAMES = "FROM ledger WHERE reason NOT IN ('opening', 'daily', 'grant', 'reset')"
_BY_WALLET = "GROUP BY user_id, guild_id HAVING max(abs(wallet + stake)) > 0"


def upgrade() -> None:
    for table in ("wallets", "seats"):
        op.add_column(table, Column("season", BigInteger, nullable=False, server_default="1"))
    op.create_index("wallets_by_season", "wallets", ["guild_id", "season", "user_id"])
    op.create_table(
        "seasons",
        *_numbers("guild_id", "number", primary_key=True),
        Column("stage", Text, nullable=False),
        *_numbers("channel_id"),
        Column("due_at", Double),
        Column("ended_at", Double),
        *_numbers("reset_to", "ranked"),
    )
    op.create_index("seasons_by_due", "seasons", ["due_at"])
    op.create_table(
        "season_records",
        *_numbers("user_id", "guild_id", "season", primary_key=True),
        *_numbers("net", "chips", "won", "lost", "pushed", "rank"),
        sqlite_with_rowid=False,
    )
    for name, columns in (("net", ["net"]), ("rank", ["rank", "chips"])):
        indexed = ["guild_id", "season", *columns, "user_id"]
        op.create_index(f"season_records_by_{name}", "season_records", indexed)
    op.create_table(
        "weekly_nets",
        *_numbers("user_id", "guild_id", primary_key=True),
        *_numbers("week", "net"),
        sqlite_with_rowid=False,
    )
    op.create_index("weekly_nets_by_net", "weekly_nets", ["guild_id", "week", "net", "user_id"])
    fill_in(op.get_bind())


def _numbers(*names: str, primary_key: bool = False) -> list[Column[Any]]:
    return [Column(name, BigInteger, nullable=False, primary_key=primary_key) for name in names]


def fill_in(connection: Connection) -> None:
    """Work the new tables out from an earlier schema's ledger."""
    connection.exec_driver_sql(
        "INSERT INTO season_records "
        "(user_id, guild_id, season, net, chips, won, lost, pushed, rank) "
        f"SELECT user_id, guild_id, 1, sum(wallet + stake), 0, 0, 0, 0, 0 {_IN_GAMES} {_BY_WALLET}"
    )
    latest = connection.exec_driver_sql("SELECT max(at) FROM ledger").scalar()
    week = int((latest or 0) // _DAY + 3) // 7  # 1970 began on a Thursday
    connection.exec_driver_sql(
        "INSERT INTO weekly_nets (user_id, guild_id, week, net) "
        f"SELECT user_id, guild_id, {week}, sum(wallet + stake) "
        f"{_IN_GAMES} AND at >= {(week * 7 - 3) * _DAY} {_BY_WALLET}"
    )
