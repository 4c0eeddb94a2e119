"""Whether the bot could post in a channel later, when no command's token is left to do it."""

import discord

from cogs.interactions.places import has_bot
from engine.text.errors import Refused
from engine.text.messages import Text, all_of, bold, joined, msg, msg_for

_NAMES = {
    "view_channel": msg_for("Discord permission", "View Channel"),
    "send_messages": msg_for("Discord permission", "Send Messages"),
    "send_messages_in_threads": msg_for("Discord permission", "Send Messages in Threads"),
    "manage_threads": msg_for("Discord permission", "Manage Threads"),
}


def bot_can_post(interaction: discord.Interaction) -> bool:
    return has_bot(interaction) and not (interaction.guild_id and _missing(interaction))


def cannot_post(interaction: discord.Interaction, consequence: Text) -> Refused:
    """A refusal that follows `consequence` with what the bot lacks."""
    if not has_bot(interaction):
        why = msg("I am not a member of this chat, so I can only answer commands and buttons.")
        return Refused(joined(" ", consequence, why))
    remedy = msg(
        "Use another channel, or have a manager give me what I lack here: {permissions}.",
        permissions=all_of([bold(_NAMES[name]) for name in _missing(interaction)]),
    )
    return Refused(joined(" ", consequence, remedy))


def _missing(interaction: discord.Interaction) -> list[str]:
    held, channel = interaction.app_permissions, interaction.channel
    needed = ["view_channel", "send_messages"]
    if isinstance(channel, discord.Thread):
        needed = ["view_channel", "send_messages_in_threads", *["manage_threads"] * channel.locked]
    return [] if held.administrator else [name for name in needed if not getattr(held, name)]
