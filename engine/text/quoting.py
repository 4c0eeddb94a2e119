"""Make text that a person typed safe to print."""


def printable(text: str, *, keep: str = "") -> str:
    """`text` with its control codes spelled out, but for those in `keep`."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)
