"""The time, as every deadline and record counts it."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
