"""One file a schema version."""

__all__: list[str] = []
