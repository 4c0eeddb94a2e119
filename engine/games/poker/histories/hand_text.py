"""One hand's part of a file."""

from typing import NamedTuple

from engine.games.poker.histories.hand_history import LARGEST_HAND


class HandText(NamedTuple):
    header: str  # empty for the text before the first header
    line: int
    text: str  # cut short a little past LARGEST_HAND

    def extended(self, text: str) -> "HandText":
        return self if len(self.text) > LARGEST_HAND else self._replace(text=self.text + text)
