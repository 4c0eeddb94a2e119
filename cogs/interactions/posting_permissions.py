"""Whether the bot could post in a channel later, when no command's token is left to do it."""

import discord

from cogs.interactions.reply import Reply
from engine.text.errors import Refused
from engine.text.messages import Text, all_of, bold, joined, msg, msg_for

_NAMES = {
    "view_channel": msg_for("Discord permission", "View Channel"),
    "send_messages": msg_for("Discord permission", "Send Messages"),
    "send_messages_in_threads": msg_for("Discord permission", "Send Messages in Threads"),
    "manage_threads": msg_for("Discord permission", "Manage Threads"),
}


def require_posting(reply: Reply, otherwise: Text) -> None:
    """Refuse with `otherwise`, which says what could not be announced, and what is missing."""
    held, channel = reply.interaction.app_permissions, reply.interaction.channel
    needed = ["view_channel", "send_messages"]
    if isinstance(channel, discord.Thread):
        needed = ["view_channel", "send_messages_in_threads", *["manage_threads"] * channel.locked]
    missing = [bold(_NAMES[name]) for name in needed if not getattr(held, name)]
    if missing and not held.administrator:
        remedy = msg(
            "Use another channel, or have a manager give me what I lack here: {permissions}.",
            permissions=all_of(missing),
        )
        raise Refused(joined(" ", otherwise, remedy))
