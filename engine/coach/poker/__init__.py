"""Hold'em equity and outs."""

__all__: list[str] = []
