"""Where an interaction comes from, for a bot that members can add to their own accounts."""

import discord

from engine.store.members import NO_GUILD


def has_bot(interaction: discord.Interaction) -> bool:
    """False in a group DM, a DM with a friend, and a server that has not added the bot."""
    if not (guild_id := interaction.guild_id):
        return interaction.context.dm_channel
    # A press on a table that is older than the server's install may name only the member's.
    return interaction.is_guild_integration() or bool(interaction.client.get_guild(guild_id))


def shard_guild_id(interaction: discord.Interaction) -> int:
    """Discord does not say which shard hears of a server without the bot: its own, or shard 0."""
    guild_id, client = interaction.guild_id or NO_GUILD, interaction.client
    assert isinstance(client, discord.AutoShardedClient)
    shard_id = (guild_id >> 22) % (client.shard_count or 1)
    return guild_id if not client.shard_ids or shard_id in client.shard_ids else NO_GUILD


def may_be_public(interaction: discord.Interaction) -> bool:
    """False if Discord will make every message that answers it ephemeral."""
    if not interaction.guild_id or has_bot(interaction):
        return True
    held, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_send = held.send_messages_in_threads if in_thread else held.send_messages
    return held.administrator or (may_send and held.use_external_apps)
