"""The first schema."""

import secrets

from alembic import op
from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    Text,
)

revision = "1"
down_revision = None

_SERIAL = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "live_tables",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("guild_id", BigInteger, nullable=False),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("reminder_id", BigInteger),
        Column("version", BigInteger, nullable=False),
        Column("shown", BigInteger, nullable=False),
        Column("due_at", Double, nullable=False),
        Column("wake_at", Double, nullable=False),
        Column("snapshot", LargeBinary, nullable=False),
        Index("live_tables_by_wake", "wake_at"),
    )
    op.create_table(
        "seats",
        Column("table_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("channel_id", BigInteger),
        Column("stake", BigInteger, nullable=False),
        CheckConstraint("stake >= 0", name="stake_is_not_negative"),
        Index("one_seat_a_channel", "user_id", "channel_id", unique=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "wallets",
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True),
        Column("name", Text, nullable=False),
        Column("balance", BigInteger, nullable=False),
        Column("wins", BigInteger, nullable=False),
        CheckConstraint("balance >= 0", name="balance_is_not_negative"),
        Index("wallets_by_balance", "guild_id", "balance", "user_id"),
        Index("wallets_by_wins", "guild_id", "wins", "user_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ledger",
        Column("id", _SERIAL, primary_key=True),
        Column("user_id", BigInteger, nullable=False),
        Column("guild_id", BigInteger, nullable=False),
        Column("at", Double, nullable=False),
        Column("wallet", BigInteger, nullable=False),
        Column("stake", BigInteger, nullable=False),
        Column("reason", Text, nullable=False),
        Column("cause_id", BigInteger),
        Index("ledger_by_wallet", "user_id", "guild_id", "id"),
    )
    op.create_table(
        "stats",
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("won", BigInteger, nullable=False),
        Column("lost", BigInteger, nullable=False),
        Column("pushed", BigInteger, nullable=False),
        Column("streak", BigInteger, nullable=False),
        Column("best_streak", BigInteger, nullable=False),
        Column("net", BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "history",
        Column("id", _SERIAL, primary_key=True),
        Column("user_id", BigInteger, nullable=False),
        Column("guild_id", BigInteger, nullable=False),
        Column("table_id", BigInteger, nullable=False),
        Column("at", Double, nullable=False),
        Column("round", LargeBinary, nullable=False),
        Index("history_by_member", "user_id", "guild_id", "id"),
    )
    op.create_table(
        "houses",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("settings", LargeBinary, nullable=False),
    )
    op.create_table(
        "markers",
        Column("digest", Text, primary_key=True),
        Column("expires_at", Double, nullable=False),
        Index("markers_by_expiry", "expires_at"),
    )
    marker_key = op.create_table("marker_key", Column("secret", Text, primary_key=True))
    op.create_table(
        "damaged_tables",
        Column("id", _SERIAL, primary_key=True),
        Column("table_id", BigInteger, nullable=False),
        Column("at", Double, nullable=False),
        Column("snapshot", LargeBinary, nullable=False),
    )
    op.bulk_insert(marker_key, [{"secret": secrets.token_hex(32)}])
