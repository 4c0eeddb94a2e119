"""A row for each of those who have left a cash game."""

from alembic import op
from sqlalchemy import BigInteger, Column, LargeBinary

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "former_players",
        Column("table_id", BigInteger, primary_key=True),
        Column("player", BigInteger, primary_key=True),
        Column("saved", LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
