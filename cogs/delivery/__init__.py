"""Keeping the messages that show a table up to date."""

__all__: list[str] = []
