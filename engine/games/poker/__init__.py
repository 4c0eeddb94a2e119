"""Poker: the rankings, Compare, Showdown, Hold'em and Omaha."""
