"""The blackjack rule sets, a file each."""

__all__: list[str] = []
