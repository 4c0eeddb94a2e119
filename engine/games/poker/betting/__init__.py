"""One hand of flop poker: its betting, its pots and its story."""
