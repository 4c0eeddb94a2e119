"""Measures of the real bot process. `make bench` runs them."""
