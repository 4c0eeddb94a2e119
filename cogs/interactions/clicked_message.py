"""The message that a click came from, left as Discord's JSON.

discord.py would build a Message and all its components for each click, which costs more than
the move.
"""

from collections.abc import Iterator
from typing import Any

import discord

_EPHEMERAL = discord.MessageFlags.ephemeral.flag


class ClickedMessage:
    def __init__(self, payload: dict[str, Any]) -> None:
        self.id = int(payload["id"])
        self._payload = payload

    @property
    def is_ephemeral(self) -> bool:
        return bool(self._payload.get("flags", 0) & _EPHEMERAL)

    def has_button(self, custom_id: str) -> bool:
        return custom_id in _custom_ids(self._payload)


def _custom_ids(parent: dict[str, Any]) -> Iterator[str | None]:
    for component in parent.get("components", ()):
        yield component.get("custom_id")
        yield from _custom_ids(component)
