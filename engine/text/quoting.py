"""Make text that a person typed safe to print."""


def printable(text: str, *, keep: str = "") -> str:
    """`text` with its control codes spelled out, but for those in `keep`."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def shortened(found: object, longest: int = 40) -> str:
    """Something from a file, made short and safe to print."""
    text = str(found)
    return printable(text[:longest]) + "…" * (len(text) > longest)


def quote(found: object, longest: int = 40) -> str:
    return f'"{shortened(found, longest)}"'
