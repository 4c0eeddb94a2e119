"""No-limit Texas Hold'em: a hand's rules, the table around them, and hand histories."""

__all__: list[str] = []
