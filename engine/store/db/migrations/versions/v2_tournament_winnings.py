"""Each wallet's total of tournament prizes, for the leaderboard."""

from alembic import op
from sqlalchemy import BigInteger, Column

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("wallets", Column("winnings", BigInteger, nullable=False, server_default="0"))
    op.create_index("wallets_by_winnings", "wallets", ["guild_id", "winnings", "user_id"])
