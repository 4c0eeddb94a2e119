"""Showdown: five cards each, and the better hand wins at once."""
