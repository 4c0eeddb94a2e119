"""Playing a game at the keyboard."""

__all__: list[str] = []
