"""Write a JSON object whose lists are too long to hold, as gzip files of a limited size."""

import io
import zlib
from typing import Any

import msgspec

_GZIP = 31  # zlib's code for a gzip header, and its largest window
_SPARE_BYTES = 1024  # for the end of a file, and the message around it


class TooLarge(Exception):
    """Not even one row fits in a file."""


def as_json(data: dict[str, Any]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


class ExportFiles:
    """Each file is `outline` with some of the rows in its empty lists, and so is JSON by itself."""

    def __init__(self, outline: dict[str, Any], most_bytes: int) -> None:
        self._outline = as_json(outline)
        self._most_bytes = most_bytes
        self._start()

    def add(self, name: str, rows: list[Any]) -> list[bytes]:
        """Add to the lists in the outline's order. Returns any files that this has filled."""
        if not rows or self._add_if_room(name, rows):
            return []
        if self._copied:
            return [self.finish(), *self.add(name, rows)]
        if half := len(rows) // 2:
            return self.add(name, rows[:half]) + self.add(name, rows[half:])
        raise TooLarge

    def finish(self) -> bytes:
        self._file.write(self._gzip.compress(self._outline_up_to(None)) + self._gzip.flush())
        file = self._file.getvalue()
        self._start()
        return file

    def _start(self) -> None:
        self._gzip = zlib.compressobj(wbits=_GZIP)
        self._file = io.BytesIO()
        self._copied = 0  # how much of the outline is in the file: up to the open list's bracket

    def _add_if_room(self, name: str, rows: list[Any]) -> bool:
        opening = f'\n "{name}": ['.encode()  # no string can hold a line break
        start = self._outline.index(opening) + len(opening)
        lead = b"," if start == self._copied else self._outline_up_to(start)
        text = as_json({name: rows}).removeprefix(b"{" + opening).removesuffix(b"\n ]\n}\n")
        trial = self._gzip.copy()
        packed = trial.compress(lead + text) + trial.flush(zlib.Z_SYNC_FLUSH)
        ending = len(self._outline) - start + _SPARE_BYTES
        if self._file.tell() + len(packed) + ending > self._most_bytes:
            return False
        self._gzip, self._copied = trial, start
        self._file.write(packed)
        return True

    def _outline_up_to(self, end: int | None) -> bytes:
        return (b"\n " if self._copied else b"") + self._outline[self._copied : end]


def unpacked(file: bytes, most_bytes: int) -> bytes | None:
    """The JSON in a file, unless that is longer than `most_bytes`."""
    length = int.from_bytes(file[-4:], "little")  # gzip ends with it
    return zlib.decompress(file, _GZIP, length) if length <= most_bytes else None
