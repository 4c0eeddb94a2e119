"""Open text files as people's editors save them: UTF-8 or UTF-16, with or without a BOM."""

import io
import json
import os
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from engine.errors import Malformed, Refused


def open_text(binary_stream: BinaryIO, *, errors: str = "replace") -> TextIO:
    """Decode a stream as it is read. Lines end in "\\n", and bad bytes become U+FFFD."""
    if isinstance(binary_stream, io.BufferedReader):
        buffered = binary_stream
    else:
        buffered = io.BufferedReader(cast(io.RawIOBase, binary_stream))
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    return io.TextIOWrapper(buffered, encoding=encoding, errors=errors)


def read_text(path: str | os.PathLike[str], *, limit: int) -> str:
    """The whole of a text file of at most `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise Refused(f"{path} is too large: the limit is {limit:,} bytes.")
    not_text = Malformed(f"{path} is not a text file in UTF-8 or UTF-16. Save it as UTF-8.")
    try:
        text = open_text(io.BytesIO(data), errors="strict").read()
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text


def unreadable(path: str | os.PathLike[str], error: OSError) -> Refused:
    return Refused(f"Cannot read {path}: {error.strerror or error}.")
