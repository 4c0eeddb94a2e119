"""The commands that start a game, and the buttons of its tables."""
