"""Everything that knows Discord. Its modules are private to Croupier."""

__all__: list[str] = []
