"""Every row that is a member's own, in all servers: to give them, or to delete."""

from typing import Any

from engine.store import schema
from engine.store.db.connection import Connection, given

_OWNER = given("user_id")
_LISTED = (schema.wallets, schema.ledger, schema.stats, schema.seats)
_SELECT = {t: t.select().filter_by(**_OWNER).order_by(*t.primary_key) for t in _LISTED}
_DELETE = [table.delete().filter_by(**_OWNER) for table in (*_LISTED, schema.history)]


def by_table(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """All but the history, whose rows hold secrets."""
    return {
        table.name: [
            dict(zip(table.c.keys(), row, strict=True)) for row in db.rows(select, user_id=user_id)
        ]
        for table, select in _SELECT.items()
    }


def wallet_guilds(db: Connection, user_id: int) -> list[int]:
    return [guild_id for _, guild_id, *_ in db.rows(_SELECT[schema.wallets], user_id=user_id)]


def delete(db: Connection, user_id: int) -> None:
    for statement in _DELETE:
        db.change(statement, user_id=user_id)
