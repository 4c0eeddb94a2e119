"""Errors whose text is meant for the person who caused them."""


class Refused(Exception):
    """A request that cannot be carried out. Nothing has changed."""


class Malformed(Refused):
    """Input that cannot be read, as opposed to input that the rules forbid."""


class Unavailable(Exception):
    """The database cannot be used. The text is for the host, not for players."""


class Locked(Unavailable):
    """Somebody else holds a row that one job needs. The rest of the database may be well."""
