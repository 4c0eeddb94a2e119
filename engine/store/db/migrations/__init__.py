"""Alembic's migrations. A released one is never edited."""

__all__: list[str] = []
