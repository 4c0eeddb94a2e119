"""Leagues."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, LargeBinary, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "leagues",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("guild_id", BigInteger, nullable=False),
        Column("due_at", Double),
        Column("league", LargeBinary, nullable=False),
    )
    op.create_index("leagues_by_guild", "leagues", ["guild_id"])
    op.create_index("leagues_by_due", "leagues", ["due_at"])
    op.create_table(
        "league_players",
        Column("user_id", BigInteger, primary_key=True),
        Column("league_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("name", Text, nullable=False),
        *(Column(name, BigInteger, nullable=False) for name in ("points", "events", "wins", "net")),
        Column("role_id", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("league_players_by_league", "league_players", ["league_id"])
