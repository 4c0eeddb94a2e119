"""Who is asking, and where."""

from collections.abc import Mapping

from msgspec import Struct

NO_GUILD = 0  # direct messages, where there are no wallets


class Member(Struct, frozen=True):
    user_id: int
    name: str  # as they chose it, so a front end must escape it


# Takes the place of someone who deleted their data while a table still named them.
ERASED = Member(0, "A former player")


class Place(Struct, frozen=True):
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # a thread's channel


def player_of(members: Mapping[int, Member], user_id: int) -> int | None:
    return next((player for player, member in members.items() if member.user_id == user_id), None)
