"""Tables in places that the bot is not in."""

from alembic import op
from sqlalchemy import BigInteger, Column

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("live_tables", Column("user_install_in", BigInteger))
