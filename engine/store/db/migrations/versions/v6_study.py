"""Hold'em statistics, drills and the daily puzzle."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Text

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _add_poker_stats()
    _add_drills()
    _add_puzzles()


def _counts(*names: str) -> list[Column[int]]:
    return [Column(name, BigInteger, nullable=False) for name in names]


def _add_poker_stats() -> None:
    op.create_table(
        "poker_stats",
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True),
        Column("game", Text, primary_key=True),
        *_counts("hands", "entered", "raised", "showdowns", "showdowns_won"),
        Column("big_blinds", Double, nullable=False),
        sqlite_with_rowid=False,
    )


def _add_drills() -> None:
    op.create_table(
        "dealt_drills",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("deal_id", BigInteger, nullable=False),
        Column("spot", Text, nullable=False),
        Column("move", Text),
        Column("at", Double, nullable=False),
    )
    op.create_index("dealt_drills_by_time", "dealt_drills", ["at"])
    op.create_table(
        "drill_stats",
        Column("user_id", BigInteger, primary_key=True),
        Column("kind", Text, primary_key=True),
        *_counts("answered", "correct", "streak", "best_streak"),
        Column("recent_misses", Double, nullable=False),
        sqlite_with_rowid=False,
    )


def _add_puzzles() -> None:
    op.create_table(
        "puzzle_answers",
        Column("user_id", BigInteger, primary_key=True),
        Column("day", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("move", Text, nullable=False),
        Column("streak", BigInteger, nullable=False),
        Column("shared_channel_id", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("puzzle_answers_by_day", "puzzle_answers", ["day", "guild_id", "move"])
    op.create_table(
        "puzzle_stats",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        *_counts("answered", "correct", "best_streak"),
    )
