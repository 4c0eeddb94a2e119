"""A rate limit for each member."""

import time

_LEAST_PURGE_SIZE = 256


class RateLimit:
    """Allows `burst` uses at once, and then one every `interval` seconds."""

    def __init__(self, *, burst: int, interval: float) -> None:
        self._slack = (burst - 1) * interval
        self._interval = interval
        self._rested_at: dict[int, float] = {}  # by user: when their whole burst is back
        self._purge_size = _LEAST_PURGE_SIZE

    def allows(self, user_id: int) -> bool:
        now = time.monotonic()
        rested_at = max(now, self._rested_at.get(user_id, now))
        if rested_at - now > self._slack:
            return False
        self._rested_at[user_id] = rested_at + self._interval
        if len(self._rested_at) > self._purge_size:
            self._rested_at = {user: at for user, at in self._rested_at.items() if at > now}
            self._purge_size = max(_LEAST_PURGE_SIZE, 2 * len(self._rested_at))
        return True
