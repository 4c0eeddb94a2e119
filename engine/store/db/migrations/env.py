"""Alembic runs this, inside the transaction that engine.store.upgrade has opened and locked."""

from alembic import context

context.configure(**context.config.attributes)
with context.begin_transaction():
    context.run_migrations()
