"""Leagues, bars, the log of what moderators do, and finding a channel's tables."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, LargeBinary, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _add_bars()
    _add_moderation_log()
    _add_leagues()
    op.create_index("live_tables_by_channel", "live_tables", ["channel_id"])


def _add_bars() -> None:
    op.create_table(
        "bars",
        Column("guild_id", BigInteger, primary_key=True),
        Column("digest", Text, primary_key=True),
        Column("user_id", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("bars_by_member", "bars", ["user_id"])


def _add_moderation_log() -> None:
    op.create_table(
        "moderation_log",
        Column("guild_id", BigInteger, primary_key=True),
        Column("id", BigInteger, primary_key=True),
        Column("at", Double, nullable=False),
        Column("action", Text, nullable=False),
        Column("moderator_id", BigInteger),
        Column("moderator_name", Text),
        Column("member_id", BigInteger),
        Column("member_name", Text),
        Column("number", BigInteger),
        Column("settings", Text),
        sqlite_with_rowid=False,
    )
    for name, column in (("moderator", "moderator_id"), ("member", "member_id"), ("time", "at")):
        op.create_index(f"moderation_log_by_{name}", "moderation_log", [column])


def _add_leagues() -> None:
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
