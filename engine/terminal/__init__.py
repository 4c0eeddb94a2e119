"""The `croupier` command."""

__all__: list[str] = []
