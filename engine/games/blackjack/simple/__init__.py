"""Simple blackjack: one player against the computer, and an ace is always 11."""
