"""An interaction's channel id, which discord.py drops unless it knows the channel's type."""

from collections import deque

import discord
import orjson

# An interaction is handled straight after its event arrives, so few need to be kept.
_recent: deque[str] = deque(maxlen=32)


async def on_socket_raw_receive(text: str) -> None:
    if "INTERACTION_CREATE" in text:
        _recent.append(text)


def channel_id(interaction: discord.Interaction) -> int | None:
    if interaction.channel:
        return interaction.channel.id
    for text in reversed(_recent):
        event = orjson.loads(text)["d"]
        if event.get("id") == str(interaction.id):
            # `channel` is optional, and `channel_id` is deprecated.
            return int(event.get("channel", {}).get("id") or event.get("channel_id", 0)) or None
    return None
