"""A progress line on a terminal's standard error. A short run never shows it."""

import sys
from time import monotonic

_SECONDS_BETWEEN_REPORTS = 0.25


class Progress:
    def __init__(self) -> None:
        self._shown, self._shown_at = "", monotonic()

    def show(self, text: str) -> None:
        if monotonic() - self._shown_at >= _SECONDS_BETWEEN_REPORTS and sys.stderr.isatty():
            self._shown, self._shown_at = text, monotonic()
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        """Wipe the line. A later `show` brings it back."""
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""
