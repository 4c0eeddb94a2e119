"""Tell whether a write-ahead log belongs to the SQLite file beside it, as SQLite itself cannot.

Every commit puts a new random stamp in the file's header, with the one that it replaces. The header
goes through the log like any other change, so a log says which state of the file it began from.
An id for each run would not do: it could not tell last night's copy of a bot that has run since.
The offsets are from https://www.sqlite.org/fileformat2.html.
"""

import secrets
import struct
from pathlib import Path

HEADER_BYTES = 100
_MAGIC = b"SQLite format 3\0"
_MODE = slice(18, 19)
_USES_A_LOG = b"\x02"  # a backup is written with a 1 there
_STAMP = slice(60, 64)  # user_version
_REPLACED = slice(68, 72)  # application_id
_LOG_HEADER = struct.Struct(">8xI4x8s8x")  # the page size and the salt
_FRAME_HEADER = struct.Struct(">I4x8s8x")  # the page number and the salt

READ_STAMP = "PRAGMA user_version"


def replace_stamp(stamp: int) -> tuple[str, str]:
    """Statements that write a new stamp. Read `stamp` in the same transaction."""
    return f"PRAGMA application_id = {stamp}", f"PRAGMA user_version = {secrets.randbits(31)}"


def is_foreign(log: Path, path: Path) -> bool:
    """Call it with no connection open: closing a file drops all of a process's locks on it."""
    if not log.stat().st_size:
        return False
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if len(header) == HEADER_BYTES and not header.startswith(_MAGIC):
        return False  # the file is damaged, not replaced, and the log may repair it
    if not uses_a_log(header):
        return True
    logged = logged_headers(log)
    return bool(logged) and not fits(header, logged)


def uses_a_log(header: bytes) -> bool:
    return header[_MODE] == _USES_A_LOG


def in_header(header: bytes) -> tuple[int, int]:
    """The header's stamp, and the stamp before it."""
    return int.from_bytes(header[_STAMP]), int.from_bytes(header[_REPLACED])


def fits(header: bytes, logged: list[bytes]) -> bool:
    """Whether a log with these headers continues the file that has `header`."""
    if header in logged:  # a checkpoint has copied part of the log into the file
        return True
    # A migration, an earlier release or another program leaves the stamp as it finds it.
    return header[_STAMP] in (logged[0][_REPLACED], logged[0][_STAMP])


def logged_headers(log: Path) -> list[bytes]:
    headers: list[bytes] = []
    with log.open("rb") as file:
        if len(start := file.read(_LOG_HEADER.size)) < _LOG_HEADER.size:
            return headers
        page_size, salt = _LOG_HEADER.unpack(start)
        size = _FRAME_HEADER.size + min(page_size, 1 << 16)
        while len(frame := file.read(size)) == size:
            page, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt:  # the rest is left over from before the log began again
                break
            if page == 1 and frame.startswith(_MAGIC, _FRAME_HEADER.size):
                headers.append(frame[_FRAME_HEADER.size :][:HEADER_BYTES])
    return headers
