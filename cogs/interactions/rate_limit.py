"""A rate limit for each member."""

import time

_LEAST_PURGE_SIZE = 256


class RateLimit:
    """Allows `burst` uses at once, and then one every `interval` seconds."""

    def __init__(self, *, burst: int, interval: float) -> None:
        self._slack = (burst - 1) * interval
        self._interval = interval
        self._refilled_at: dict[int, float] = {}  # by user: when their whole burst is back
        self._purge_size = _LEAST_PURGE_SIZE

    def allows(self, user_id: int) -> bool:
        now = time.monotonic()
        refilled_at = max(now, self._refilled_at.get(user_id, now))
        if refilled_at - now > self._slack:
            return False
        self._refilled_at[user_id] = refilled_at + self._interval
        if len(self._refilled_at) > self._purge_size:
            self._refilled_at = {user: at for user, at in self._refilled_at.items() if at > now}
            self._purge_size = max(_LEAST_PURGE_SIZE, 2 * len(self._refilled_at))
        return True
