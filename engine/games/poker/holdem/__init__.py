"""A Hold'em table, from hand to hand."""

__all__: list[str] = []
