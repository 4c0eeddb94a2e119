"""Hold'em hints, reviews and odds."""

__all__: list[str] = []
