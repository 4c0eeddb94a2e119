"""Who is asking, and where."""

from msgspec import Struct

NO_GUILD = 0  # the guild id under which whatever happens outside the bot's servers is stored


class Member(Struct, frozen=True, cache_hash=True):
    user_id: int
    name: str  # as they chose it, so a front end must escape it


# Takes the place of someone who deleted their data while a table still named them.
ERASED = Member(0, "A former player")


class Place(Struct, frozen=True):
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # a thread's channel
    is_private: bool = False  # only the member and the bot are here, which is not so in a group DM
    bot_can_post: bool = True  # by itself, without an interaction's token
    # Two facts in one, read through `has_bot` and `shard_guild_id`. None: the bot is here.
    # Otherwise only a member's own install brings it, `guild_id` is NO_GUILD, and this is the
    # server whose shard carries the interactions. In a DM that is NO_GUILD (0), for shard 0.
    user_install_in: int | None = None

    @property
    def has_bot(self) -> bool:
        return self.user_install_in is None

    @property
    def shard_guild_id(self) -> int:
        return self.user_install_in or self.guild_id

    @property
    def has_wallets(self) -> bool:
        return self.guild_id != NO_GUILD
