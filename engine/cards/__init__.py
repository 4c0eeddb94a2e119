"""Cards, the deck, and the proof of a deal."""
