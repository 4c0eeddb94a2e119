"""Count an interaction's follow-ups, of which Discord allows a user install only five."""

from math import inf

import discord

from cogs.interactions.places import has_bot

_MOST = 5


class NoFollowupLeft(ConnectionError):
    def __init__(self) -> None:
        super().__init__("the interaction has no follow-up left")


class Followups:
    __slots__ = ("left",)

    def __init__(self, left: float) -> None:
        self.left = left

    def take(self) -> None:
        """Call before each request. One that fails counts too, since it may have arrived."""
        if self.left < 1:
            raise NoFollowupLeft
        self.left -= 1


def followups_of(interaction: discord.Interaction) -> Followups:
    """The one count that its Reply and all its Tokens share."""
    if "followups" not in interaction.extras:
        # In the bot's own DM, discord.py cannot say whether a server's install applies as well.
        in_own_dm = interaction.context.dm_channel and interaction.is_user_integration()
        is_limited = in_own_dm or not has_bot(interaction)
        interaction.extras["followups"] = Followups(_MOST if is_limited else inf)
    followups: Followups = interaction.extras["followups"]
    return followups
