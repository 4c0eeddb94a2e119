"""Poker: the rankings, Compare, Showdown and Hold'em."""

__all__: list[str] = []
