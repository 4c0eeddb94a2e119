"""Everything that does not know Discord. Its modules are private to Croupier."""

__all__: list[str] = []
