"""Alembic runs this, inside the transaction that ../upgrade.py has opened and locked."""

from alembic import context

context.configure(**context.config.attributes)
with context.begin_transaction():
    context.run_migrations()
