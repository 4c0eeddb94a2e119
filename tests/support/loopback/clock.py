"""The stand-in's time, which a test can skip, and which the bots' processes follow."""

import mmap
import tempfile
import time

from tests.support.loopback.world import snowflake


class Clock:
    def __init__(self) -> None:
        # Shared memory, so that a change has happened for every bot by the time it returns.
        self.file = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.file.truncate(16)
        self._seconds = memoryview(mmap.mmap(self.file.fileno(), 16)).cast("d")

    @property
    def skipped(self) -> float:
        return self._seconds[0]

    def now(self) -> float:
        return time.time() + self.skipped

    def snowflake(self) -> int:
        return snowflake() + (int(self.skipped * 1000) << 22)

    def skip(self, seconds: float) -> None:
        self._seconds[0] += seconds

    def set_machine_error(self, seconds: float) -> None:
        """Puts the bots' wall clock out, while Discord's and the monotonic one stay right."""
        self._seconds[1] = seconds  # type: ignore[call-overload]
