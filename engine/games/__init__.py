"""The games. They are pure: no storage, clock or random source."""

__all__: list[str] = []
