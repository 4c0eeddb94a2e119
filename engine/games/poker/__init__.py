"""Poker: the rankings, Compare, Showdown and Hold'em."""
