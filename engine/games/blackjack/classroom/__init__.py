"""Classroom blackjack: a person plays the dealer, and an ace is always 1."""
