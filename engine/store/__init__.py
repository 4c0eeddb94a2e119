"""The database: its schema, and the transactions that change it."""

__all__: list[str] = []
