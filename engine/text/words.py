"""Put lists, and text that a person typed, into a message."""

from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str) -> str:
    """Such as "Hit, Stand or Shuffle"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def printable(text: str, *, keep: str = "") -> str:
    """`text` with its control codes spelled out, but for those in `keep`."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)
