from engine.store.db.connection import Connection


def is_barred(db: Connection, guild_id: int, user_id: int) -> bool:
    return False
