"""What a host does to a whole database."""

__all__: list[str] = []
