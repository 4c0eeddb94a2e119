"""Say in one line why Discord did not let the bot in."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from cogs.api.request_errors import UNDELIVERED, cause
from engine.text.errors import CommandError

_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token on your application's Bot page, "
    "and put the new one in .env."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards than SHARD_COUNT gives.",
}


class Unreachable(CommandError):
    """Discord did not answer. Unlike a refusal, that may pass by itself."""


@contextmanager
def discord_faults_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CommandError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection ({error.code})."
        raise CommandError(_CLOSE_CODES.get(error.code, unknown)) from None
    except discord.PrivilegedIntentsRequired:
        raise CommandError("Discord closed the connection (4014).") from None
    except (*UNDELIVERED, discord.GatewayNotFound) as error:
        raise Unreachable(f"Cannot reach Discord: {cause(error)}") from None
