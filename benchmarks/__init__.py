"""Measures of the real bot process. `make bench` runs them."""

__all__: list[str] = []
