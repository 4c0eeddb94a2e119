"""When the database last kept players from moving. That time counts against nobody."""

from cogs.clock import now


class Outages:
    def __init__(self) -> None:
        self._database_failed_at = 0.0
        self._locked_at: dict[int, float] = {}  # by table

    def note_failure(self) -> None:
        self._database_failed_at = now()

    def note_lock(self, table_id: int) -> None:
        self._locked_at[table_id] = now()

    def forget_lock(self, table_id: int) -> None:
        self._locked_at.pop(table_id, None)

    def latest(self, table_id: int) -> float:
        return max(self._database_failed_at, self._locked_at.get(table_id, 0))
