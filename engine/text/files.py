"""Read text files as people's editors save them: UTF-8 or UTF-16, with or without a BOM."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from engine.text.errors import CommandError

_BLOCK = 1 << 16


class FileError(CommandError):
    """A file that cannot be read at all. The message names it."""


def as_text(file: io.BufferedReader, errors: str = "replace") -> TextIO:
    """Decode a file as it is read. Lines end in "\\n", and by default bad bytes become U+FFFD."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors)


def read_text(path: str, *, limit: int, errors: str = "strict") -> str:
    """The whole of a text file of at most `limit` bytes."""
    text = "".join(stream_blocks(path, limit=limit, errors=errors))
    if "\0" in text:
        raise _not_text(path)
    return text


def stream_lines(path: str, *, longest: int) -> Iterator[str]:
    """A file's lines, in constant memory.

    A line of more than `longest` characters is cut to one more, so that it still shows as too long.
    """
    with _open(path, "replace") as file:
        while line := file.readline(longest + 1):
            yield line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = file.readline(longest)


def stream_blocks(path: str, *, limit: int, errors: str = "replace") -> Iterator[str]:
    """A file of at most `limit` bytes, in blocks of whole lines. Only a huge line is split."""
    too_large = FileError(f"{path} is too large: the limit is {limit:,} bytes.")
    with _open(path, errors) as file:
        if os.fstat(file.fileno()).st_size > limit:
            raise too_large
        size = 0
        while block := file.read(_BLOCK) + file.readline(_BLOCK):
            if (size := size + len(block)) > limit:  # a pipe has no size beforehand
                raise too_large
            yield block


def unreadable(path: object, error: OSError) -> FileError:
    return FileError(f"Cannot read {path}: {error.strerror or error}.")


@contextmanager
def _open(path: str, errors: str) -> Iterator[TextIO]:
    """A path of "-" is standard input."""
    piped = path == "-"
    try:
        with open(0 if piped else path, "rb", closefd=not piped) as file:
            yield as_text(file, errors)
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeError:
        raise _not_text(path) from None


def _not_text(path: str) -> FileError:
    return FileError(f"{path} is not a text file in UTF-8 or UTF-16. Save it as UTF-8.")
