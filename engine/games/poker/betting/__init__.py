"""One hand of no-limit Hold'em: its betting, its pots and its story."""
