"""The schema, and a file of queries for each SQL table."""

__all__: list[str] = []
