"""Discord's rate limits, as its documentation and its users report them."""

from collections.abc import Mapping

from tests.support.loopback.clock import Clock
from tests.support.loopback.faults import ApiError

# Requests, and the seconds in which they may be made.
TOKEN, CHANNEL, GLOBAL = (5, 2.0), (5, 5.0), (50, 1.0)


class RateLimits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._windows: dict[str, tuple[float, int]] = {}  # by bucket: when it resets, and its use

    def take(self, route: str, ids: Mapping[str, str]) -> dict[str, str]:
        """Counts a request, and returns its response's headers. Raises if it is one too many."""
        if route == "callback":
            return {}
        if "token" in ids:
            return self._take("webhook", ids["token"], *TOKEN)
        self._take("global", "", *GLOBAL)
        return self._take(route, ids["channel"], *CHANNEL) if "channel" in ids else {}

    def _take(self, bucket: str, owner: str, most: int, seconds: float) -> dict[str, str]:
        now = self._clock.now()
        reset, used = self._windows.get(bucket + owner, (0, 0))
        if now >= reset:
            reset, used = now + seconds, 0
        if used == most:
            raise ApiError(429, reset - now, is_global=bucket == "global")
        self._windows[bucket + owner] = reset, used + 1
        return {
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(most - used - 1),
            "X-RateLimit-Reset": f"{reset:.3f}",
            "X-RateLimit-Reset-After": f"{reset - now:.3f}",
            "X-RateLimit-Bucket": bucket,
        }
