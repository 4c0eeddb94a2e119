"""How the database can fail. The text is for the host, not for players."""

from engine.text.errors import CommandError

LOCK_NOT_AVAILABLE, NO_SUCH_TABLE = "55P03", "42P01"  # PostgreSQL's SQLSTATE codes


class Unavailable(CommandError):
    """The database cannot be used."""


class Locked(Unavailable):
    """Somebody else holds a row that one job needs. The rest of the database may be well."""


class Restoring(Unavailable):
    """A PostgreSQL dump is being loaded, or its loading was cut short."""


def sqlite_code(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
