"""Ids, users, servers and channels, and the payloads that describe them."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from typing import Any

from discord import Permissions
from discord.utils import DISCORD_EPOCH

Json = dict[str, Any]

TOKEN = "loopback.stand-in.token"
EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    use_external_apps=True,
).value

_last_id = 0


def snowflake() -> int:
    """A new id that carries the present time."""
    global _last_id
    _last_id = max(_last_id + 1, (time.time_ns() // 1_000_000 - DISCORD_EPOCH) << 22)
    return _last_id


def now() -> str:
    return datetime.now(UTC).isoformat()


@dataclass(eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    nick: str | None = None
    bot: bool = False
    permissions: int = EVERYDAY
    has_app: bool = False  # they have added the bot to their own account

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": None,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def membership(self) -> Json:
        return {
            "nick": self.nick,
            "roles": [],
            "joined_at": "2020-01-01T00:00:00+00:00",
            "deaf": False,
            "mute": False,
            "flags": 0,
            "permissions": str(self.permissions),
        }


# The same in every run, so that a database may outlive the stand-in that filled it.
BOT = User("Croupier", id=1_000_000_000_000_000_000, bot=True)
APPLICATION = {
    "id": str(BOT.id),
    "name": BOT.name,
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": User("owner").payload(),
    "verify_key": "0" * 64,
    "flags": 0,
}


class ChannelKind(IntEnum):
    TEXT = 0
    DM = 1
    GROUP_DM = 3
    THREAD = 11


@dataclass(eq=False)
class Channel:
    kind: ChannelKind
    guild: Guild | None = None
    parent: Channel | None = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    app_permissions: int = EVERYDAY
    deleted: bool = False
    archived: bool = False  # a thread that refuses edits, until a public post reopens it
    locked: bool = False  # and one that refuses posts
    messages: dict[int, Any] = field(default_factory=dict, repr=False)  # each public Message
    # If a list: each Message, private ones too, with its text, whenever it is posted or edited.
    texts_shown: list[tuple[Any, str]] | None = field(default=None, repr=False)

    @property
    def permits(self) -> Permissions:
        """What the bot may do here."""
        return Permissions(self.app_permissions)

    @property
    def has_bot(self) -> bool:
        """If not, only a member's own install brings the bot here."""
        return self.guild.has_bot if self.guild else self.kind is ChannelKind.DM

    @property
    def context(self) -> int:
        return 0 if self.guild else 1 if self.kind is ChannelKind.DM else 2

    def thread(self) -> Channel:
        return Channel(ChannelKind.THREAD, self.guild, parent=self)

    def payload(self) -> Json:
        payload: Json = {"id": str(self.id), "type": int(self.kind), "flags": 0}
        if self.recipient:
            payload["recipients"] = [self.recipient.payload()]
        if self.kind is ChannelKind.GROUP_DM:
            payload |= {"name": "friends", "icon": None, "owner_id": "1"}
        if self.guild:
            payload |= {"guild_id": str(self.guild.id), "name": "cards", "position": 0}
        if self.parent:
            payload |= {
                "parent_id": str(self.parent.id),
                "owner_id": str(BOT.id),
                "message_count": len(self.messages),
                "member_count": 1,
                "thread_metadata": {
                    "archived": self.archived,
                    "locked": self.locked,
                    "auto_archive_duration": 1440,
                    "archive_timestamp": now(),
                },
            }
        return payload


@dataclass(eq=False)
class Guild:
    id: int
    has_bot: bool = True
    available: bool = True
    blocked_word: str = ""  # AutoMod looks for it in what a user install shows to everyone
    departed: set[int] = field(default_factory=set, repr=False)  # the ids of those who left

    def private_channel(self) -> Channel:
        """One in which members can run commands, but which the bot cannot view."""
        return Channel(ChannelKind.TEXT, self, app_permissions=0)

    def channel(self) -> Channel:
        """A new text channel. The bot learns of it from the first interaction there."""
        return Channel(ChannelKind.TEXT, self)

    def payload(self) -> Json:
        everyone = {
            "id": str(self.id),
            "name": "@everyone",
            "permissions": str(EVERYDAY),
            "colors": {"primary_color": 0},
        }
        return {
            "id": str(self.id),
            "name": "Card club",
            "owner_id": "1",
            "member_count": 2,
            "roles": [everyone],
            "members": [{**BOT.membership(), "user": BOT.payload()}],
        }
