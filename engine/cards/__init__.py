"""Cards, the deck, and the proof of a deal."""

__all__: list[str] = []
