"""The three blackjacks."""

__all__: list[str] = []
