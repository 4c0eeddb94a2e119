"""Runs a bot's module unmodified, with discord.py pointed at the stand-in.

Usage: python launcher.py API_URL GATEWAY_URL MODULE HASTE CLOCK

MODULE must be installed or on PYTHONPATH.
CLOCK is a file that holds one double: the seconds by which the bot's clock is ahead.
"""

import mmap
import os
import runpy
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import discord
import yarl
from discord.ext import tasks
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState


def _skip_start_up_waits() -> None:
    """discord.py waits 2 s for more servers, and 5 s between shards."""
    create_state = ConnectionState.__init__

    def create_hasty_state(self: Any, **options: Any) -> None:
        create_state(self, **{**options, "guild_ready_timeout": 0.05})

    async def identify_at_once(*_: Any, **__: Any) -> None:
        pass

    ConnectionState.__init__ = create_hasty_state  # type: ignore[method-assign]
    discord.Client.before_identify_hook = identify_at_once  # type: ignore[method-assign]


def _hasten_loops(haste: float) -> None:
    change_interval = tasks.Loop.change_interval

    def change_to_less(self: Any, **interval: Any) -> None:
        units = {unit: interval.get(unit) or 0 for unit in ("seconds", "minutes", "hours")}
        change_interval(self, seconds=timedelta(**units).total_seconds() / haste)

    tasks.Loop.change_interval = change_to_less  # type: ignore[method-assign]


def _follow_clock(path: str) -> None:
    with Path(path).open("rb") as file:
        ahead = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time() + ahead[0], UTC)


def _exit_with_parent() -> None:
    """Standard input closes when the parent dies, and no bot should outlive its test."""
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    _, api, gateway, module, haste, clock = sys.argv
    del sys.argv[1:]
    discord.http.Route.BASE = api
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    _skip_start_up_waits()
    _hasten_loops(float(haste))
    _follow_clock(clock)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
