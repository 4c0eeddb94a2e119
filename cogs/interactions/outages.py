"""When players were last kept from moving. That time counts against nobody."""

from cogs.api.clock import jumped_at, now


class Outages:
    def __init__(self) -> None:
        self._database_failed_at = 0.0
        self._locked_at: dict[int, float] = {}  # by table
        self._unavailable_at: dict[int, float] = {}  # by server

    def note_failure(self) -> None:
        self._database_failed_at = now()

    def note_lock(self, table_id: int) -> None:
        self._locked_at[table_id] = now()

    def forget_lock(self, table_id: int) -> None:
        self._locked_at.pop(table_id, None)

    def note_server(self, guild_id: int) -> None:
        """The server is unavailable, or has only just come back."""
        self._unavailable_at[guild_id] = now()

    def latest(self, table_id: int, guild_id: int) -> float:
        return max(
            self._database_failed_at,
            self._locked_at.get(table_id, 0),
            self._unavailable_at.get(guild_id, 0),
            jumped_at(),
        )
