"""Breaks and deletions, kept outside the database, where restoring a copy cannot undo them.

Each is the name of an empty file. So an earlier copy of the folder, laid over it, takes none away.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert

_FOLDER = "breaks-and-deletions"
_NAME = re.compile(
    r"(?P<kind>exclusion|deletion|unknown)-(?P<key_id>\w+)-(?P<digest>\w+)-(?P<until>\d+\.\d+)"
)


class Entry(Struct, frozen=True):
    """A copy of one of the database's expiring flags. Like them, it holds no user id."""

    kind: Literal["exclusion", "deletion", "unknown"]  # "unknown" if copied from the database
    key_id: str  # identifies the key that made the digest
    digest: str
    until: float


class PrivacyLog:
    """Processes on one machine may share it. Its methods wait for the disk, and raise OSError."""

    def __init__(self, folder: Path, application_id: int | None) -> None:
        # A test bot may run on a backup in the same folder, and so have the same key.
        self.path = folder / _FOLDER / str(application_id)

    def add(self, *entries: Entry) -> None:
        for entry in entries:
            for folder in (self.path.parent, self.path):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            name = f"{entry.kind}-{entry.key_id}-{entry.digest}-{float(entry.until)}"
            with (self.path / name).open("ab") as file:
                os.fsync(file.fileno())

    def in_force(self, key_id: str, now: float) -> list[Entry]:
        """Each member's latest break and deletion, unless they have expired."""
        found = _entries(self.path.iterdir() if self.path.exists() else ())
        entries = sorted((e for _, e in found if e.key_id == key_id), key=lambda e: e.until)
        return list({entry.digest: entry for entry in entries if entry.until > now}.values())

    def purge(self, now: float) -> None:
        """Delete expired entries, even of other applications, which may never run again."""
        for file, entry in _entries(self.path.parent.glob("*/*")):
            if entry.until <= now:
                file.unlink(missing_ok=True)


def _entries(files: Iterable[Path]) -> Iterator[tuple[Path, Entry]]:
    for file in files:
        if name := _NAME.fullmatch(file.name):
            yield file, convert(name.groupdict(), Entry, strict=False)
