"""Errors whose text is meant for the person who caused them."""

from engine.text.languages import english
from engine.text.messages import Text


class Refused(Exception):
    """A player's request that cannot be carried out. Nothing has changed."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return english(self.text)


class Malformed(Refused):
    """Input that cannot be read. The text may quote it, so a front end must escape it."""


class CommandError(Exception):
    """For whoever runs the `croupier` command. It is in English, and no member ever sees it."""
