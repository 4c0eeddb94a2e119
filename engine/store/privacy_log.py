"""Breaks and deletions, in a file outside the database, where restoring a copy cannot undo them."""

import logging
import os
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock
from msgspec import Struct

log = logging.getLogger(__name__)

_NAME = "breaks-and-deletions.jsonl"
_LOCK_WAIT_SECONDS = 10


class Entry(Struct, frozen=True):
    """A copy of one of the database's expiring flags, and so with no id."""

    kind: Literal["exclusion", "deletion"]
    digest: str
    until: float


_DECODER, _ENCODER = msgspec.json.Decoder(Entry), msgspec.json.Encoder()


class PrivacyLog:
    """Processes on one machine may share it. Its methods wait for the disk, and raise OSError."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / _NAME
        self._lock = FileLock(f"{self.path}.lock", timeout=_LOCK_WAIT_SECONDS, mode=0o600)

    def append(self, entry: Entry) -> None:
        with self._lock:
            # On a line of its own, even after one that a power cut left unfinished.
            _write(self.path, "ab", b"\n" + _ENCODER.encode_lines([entry]))

    def in_force(self, now: float) -> list[Entry]:
        """Each member's latest break and deletion, unless they have expired."""
        if not self.path.exists():
            return []
        entries = []
        for line in filter(None, self.path.read_bytes().splitlines()):
            try:
                entries.append(_DECODER.decode(line))
            except (msgspec.DecodeError, UnicodeError):
                log.warning("A line of %s is damaged, and was left out.", self.path)
        entries.sort(key=lambda entry: entry.until)
        return list({entry.digest: entry for entry in entries if entry.until > now}.values())

    def purge(self, now: float) -> None:
        if self.path.exists():
            with self._lock:
                kept = self.path.with_suffix(".new")
                _write(kept, "wb", _ENCODER.encode_lines(self.in_force(now)))
                kept.replace(self.path)


def _write(path: Path, mode: Literal["ab", "wb"], data: bytes) -> None:
    path.touch(mode=0o600)
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
