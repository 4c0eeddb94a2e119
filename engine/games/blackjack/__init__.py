"""The three blackjacks."""
