"""Hints and reviews, worked out from what a player can see."""
