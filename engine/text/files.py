"""Open text files as people's editors save them: UTF-8 or UTF-16, with or without a BOM."""

import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from engine.text.errors import CommandError

_BLOCK = 1 << 16


class FileError(CommandError):
    """A file that cannot be read at all. The message names it."""


def open_text(binary_stream: BinaryIO, *, errors: str = "replace") -> TextIO:
    """Decode a stream as it is read. Lines end in "\\n", and bad bytes become U+FFFD."""
    if isinstance(binary_stream, io.BufferedReader):
        buffered = binary_stream
    else:
        buffered = io.BufferedReader(cast(io.RawIOBase, binary_stream))
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    return io.TextIOWrapper(buffered, encoding=encoding, errors=errors)


def read_bytes(path: str | os.PathLike[str], *, limit: int) -> bytes:
    """The whole of a file of at most `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise _too_large(path, limit)
    return data


def read_text(path: str | os.PathLike[str], *, limit: int) -> str:
    """The whole of a text file of at most `limit` bytes."""
    data = read_bytes(path, limit=limit)
    not_text = FileError(f"{path} is not a text file in UTF-8 or UTF-16. Save it as UTF-8.")
    try:
        text = open_text(io.BytesIO(data), errors="strict").read()
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text


def stream_lines(path: str, *, longest: int) -> Iterator[str]:
    """The lines of a file, or of standard input for "-", in constant memory.

    A line of more than `longest` characters is cut to one more, so that it still shows as too long.
    """
    try:
        with _open_or_stdin(path) as file, open_text(file) as text:
            while line := text.readline(longest + 1):
                yield line.removesuffix("\n")
                while line and not line.endswith("\n"):
                    line = text.readline(longest)
    except OSError as error:
        raise unreadable(path, error) from None


def stream_blocks(path: str, *, limit: int) -> Iterator[str]:
    """A text file, or standard input for "-", of at most `limit` bytes, a block at a time.

    Only a huge line is ever split.
    """
    try:
        with _open_or_stdin(path) as file, open_text(file) as text:
            if os.fstat(file.fileno()).st_size > limit:
                raise _too_large(path, limit)
            size = 0
            while block := text.read(_BLOCK) + text.readline(_BLOCK):
                if (size := size + len(block)) > limit:  # a pipe has no size beforehand
                    raise _too_large(path, limit)
                yield block
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: str | os.PathLike[str], error: OSError) -> FileError:
    return FileError(f"Cannot read {path}: {error.strerror or error}.")


def _open_or_stdin(path: str) -> BinaryIO:
    piped = path == "-"
    return open(0 if piped else path, "rb", closefd=not piped)


def _too_large(path: str | os.PathLike[str], limit: int) -> FileError:
    return FileError(f"{path} is too large: the limit is {limit:,} bytes.")
