"""Hold'em's computer players."""

__all__: list[str] = []
