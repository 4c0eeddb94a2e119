"""How the database can fail. The text is for the host, not for players."""

from engine.text.errors import CommandError


class Unavailable(CommandError):
    """The database cannot be used."""


class Locked(Unavailable):
    """Somebody else holds a row that one job needs. The rest of the database may be well."""


class Restoring(Unavailable):
    """A PostgreSQL dump is being loaded, or its loading was cut short."""
