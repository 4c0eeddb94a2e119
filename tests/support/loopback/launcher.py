"""Runs a bot's module unmodified, with discord.py pointed at the stand-in.

Usage: python launcher.py API_URL GATEWAY_URL MODULE HASTE

Each line of standard input says how many seconds ahead of the real one the bot's clock is.
"""

import os
import runpy
import sys
import threading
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


def _set_clock(line: bytes) -> None:
    ahead = timedelta(seconds=float(line))
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead


def _follow_parent() -> None:
    """Standard input closes when the parent dies, and no bot should outlive its test."""
    # Not sys.stdin: Python cannot exit while a thread holds the lock of its buffer.
    while lines := os.read(0, 1 << 16).split():
        _set_clock(lines[-1])
    os._exit(1)


def main() -> None:
    _, api, gateway, module, haste = sys.argv
    del sys.argv[1:]
    sys.path[0] = str(Path(__file__).parents[3])
    discord.http.Route.BASE = api
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    _skip_start_up_waits()
    _hasten_loops(float(haste))
    threading.Thread(target=_follow_parent, daemon=True).start()
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
