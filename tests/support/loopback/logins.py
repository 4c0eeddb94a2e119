"""The day's allowance of logins, which all of a bot's shards share."""

import math
import time

from tests.support.loopback.world import Json

TOTAL, DAY = 1000, 24 * 60 * 60


class Logins:
    """Its day passes in real time, which `Loopback.skip` does not move."""

    def __init__(self) -> None:
        self.token_was_reset = False
        self.leave(TOTAL, DAY)

    def leave(self, remaining: int, seconds: float) -> None:
        """Leaves so many logins, for a day that ends in so many seconds."""
        self.remaining, self._resets_at = remaining, time.monotonic() + seconds

    def take(self) -> bool:
        self._renew()
        self.token_was_reset |= not self.remaining
        self.remaining = max(0, self.remaining - 1)
        return not self.token_was_reset

    def payload(self) -> Json:
        self._renew()
        return {
            "total": TOTAL,
            "remaining": self.remaining,
            "reset_after": math.ceil(1000 * (self._resets_at - time.monotonic())),
            "max_concurrency": 1,
        }

    def _renew(self) -> None:
        if time.monotonic() >= self._resets_at:
            self.leave(TOTAL, DAY)
