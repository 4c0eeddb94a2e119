"""Poker hints, reviews and odds."""
