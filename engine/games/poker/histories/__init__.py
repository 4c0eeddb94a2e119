"""Hand histories. PHH and PokerStars' text are both read into, and written from, a HandHistory."""
