"""What a release reads from a database, as plain values that a later release can be held to."""

from msgspec import Struct

from engine.store import history, houses, stats, tables, wallets


def read_values(tx, table_ids, owners, now):
    def of_member(guild_id, user_id):
        return {
            "house": houses.load(tx, guild_id),
            "wallet": wallets.statement(tx, guild_id, user_id, now),
            "stats": {record.game: record for record in stats.records(tx, guild_id, user_id)},
            "history": history.recent(tx, guild_id, user_id, most=100),
        }

    return _plain(
        {
            "tables": {table_id: tables.load(tx, table_id) for table_id in table_ids},
            "members": [of_member(*owner) for owner in owners],
        }
    )


def changes(saved, found, path=""):
    """Where a saved value is lost or different. A field that has been added is no change."""
    if isinstance(saved, dict) and isinstance(found, dict):
        for key, value in saved.items():
            yield from changes(value, found.get(key, "(missing)"), f"{path}.{key}")
    elif isinstance(saved, list) and isinstance(found, list) and len(saved) == len(found):
        for at, pair in enumerate(zip(saved, found, strict=True)):
            yield from changes(*pair, f"{path}[{at}]")
    elif saved != found:
        yield f"{path}: {saved!r} is now {found!r}"


def _plain(value):
    # Unlike msgspec, this spells out defaults: a changed default changes a saved game too.
    if isinstance(value, Struct):
        value = {name: getattr(value, name) for name in value.__struct_fields__}
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value
