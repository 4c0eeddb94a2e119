"""Who may do what."""

from cogs.interactions.reply import Reply
from engine.text.errors import Refused
from engine.text.messages import msg


def managed_guild(reply: Reply) -> int:
    # A server can offer the command to anyone, so Discord's own check is not enough.
    if not reply.is_manager:
        raise Refused(msg("Only members with Manage Server can use /settings, in their server."))
    return reply.place.guild_id
