"""The parts of an interaction that are taken from Discord's JSON, and not from discord.py."""

from typing import Any

import discord

from cogs.interactions.clicked_message import ClickedMessage
from engine.text.errors import Refused
from engine.text.messages import msg


def keep_parts(client: discord.Client) -> None:
    """From now on, `interaction.message` is None, and `clicked_message` stands in for it."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_all_but_message(event: dict[str, Any]) -> None:
        rest = dict(event)
        rest["data"] = event["data"] | {
            "message": rest.pop("message", None),
            # The second is deprecated, but the first is optional.
            "channel_id": event.get("channel", {}).get("id") or event.get("channel_id"),
        }
        parse(rest)

    parsers["INTERACTION_CREATE"] = parse_all_but_message


def clicked_message(interaction: discord.Interaction) -> ClickedMessage | None:
    data: Any = interaction.data
    return ClickedMessage(data["message"]) if data["message"] else None


def channel_id(interaction: discord.Interaction) -> int:
    """discord.py's own is None in any kind of channel that it does not know."""
    data: Any = interaction.data
    if not data["channel_id"]:
        raise Refused(msg("Discord did not tell me which channel this is. Please try another."))
    return int(data["channel_id"])
