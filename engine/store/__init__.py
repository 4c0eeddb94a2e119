"""The schema, and its queries by subject."""

__all__: list[str] = []
