"""Keeping the messages that show a table up to date."""
