"""Who gives a manager's or moderator's order, and whom it is about."""

import discord

from cogs.interactions.reply import Reply, member_of
from cogs.render.names import tidy_name
from engine.store.members import Member
from engine.store.moderation_log import Order
from engine.text.errors import Refused
from engine.text.messages import msg


def order_of(reply: Reply, guild_id: int) -> Order:
    # The log has their username, since a nickname could be set to another moderator's.
    user = reply.interaction.user
    return Order(reply.interaction.id, guild_id, Member(user.id, tidy_name(user.name)))


def subject_of(user: discord.User | discord.Member) -> Member:
    if user.bot:
        raise Refused(msg("Bots have no wallets."))
    return member_of(user)
