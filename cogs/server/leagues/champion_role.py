"""The role that a league gives to its champion, and takes from the last."""

from collections.abc import Collection

import discord

from cogs.api.request_errors import UNKNOWN_MEMBER
from cogs.delivery.routes import is_refusal
from engine.text.errors import Refused
from engine.text.messages import Text, msg

_NO_PERMISSION = msg("I lack **Manage Roles**, so the league goes on without the champion's role.")
_TOO_HIGH = msg(
    "The champion's role is not below my own highest role, so the league goes on without it."
)
_DELETED = msg("The champion's role has been deleted.")
_REASON = "League champion"  # for the server's audit log


def require_givable(role: discord.Role, interaction: discord.Interaction) -> None:
    """A league must not let a manager win themself a power that they could not give."""
    if role.managed:
        raise Refused(msg("That role belongs to a bot or an integration, and cannot be given."))
    held, user = interaction.permissions, interaction.user
    is_below = isinstance(user, discord.Member) and role < user.top_role
    if held.administrator or (held.manage_roles and is_below):
        return
    allowed = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    if not role.permissions <= held or any(each.value for each in allowed):
        raise Refused(msg("That role has permissions that you lack, so you cannot offer it."))


def why_not(guild: discord.Guild | None, role_id: int) -> Text | None:
    """None if nothing is known to stand in the way."""
    if not (guild and guild.me):
        return None
    if not (role := guild.get_role(role_id)):
        return _DELETED
    if not guild.me.guild_permissions.manage_roles:
        return _NO_PERMISSION
    return None if role.is_assignable() else _TOO_HIGH


async def pass_on(
    guild: discord.Guild, role_id: int, holders: Collection[int], champions: Collection[int]
) -> Text | None:
    """Why it could not be done, if so. It is safe to do twice."""
    if why := why_not(guild, role_id):
        return why
    role = discord.Object(role_id)
    for user_id in (*(holder for holder in holders if holder not in champions), *champions):
        try:
            member = await guild.fetch_member(user_id)
            change = member.add_roles if user_id in champions else member.remove_roles
            await change(role, reason=_REASON)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            if error.code != UNKNOWN_MEMBER:
                return _NO_PERMISSION
    return None
