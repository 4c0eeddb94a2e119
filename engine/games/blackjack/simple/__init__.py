"""Simple blackjack: one player against the computer, and an ace is always 11."""

__all__: list[str] = []
