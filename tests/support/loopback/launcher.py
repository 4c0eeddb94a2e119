"""Runs a bot's module unmodified, with discord.py pointed at the stand-in.

Usage: python launcher.py API_URL GATEWAY_URL MODULE HASTE CLOCK

MODULE must be installed or on PYTHONPATH.
CLOCK is a file of two doubles: the seconds that have been skipped, and the machine clock's error.
"""

import asyncio
import mmap
import os
import runpy
import sys
import threading
import time
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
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
        seconds = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")
    monotonic, wall = time.monotonic, time.time

    class MachineTime(datetime):
        @classmethod
        def now(cls, tz: Any = None) -> Any:
            return datetime.fromtimestamp(time.time(), tz)

    # The event loop keeps real time, or a skip would time out every socket.
    asyncio.BaseEventLoop.time = lambda _: monotonic()  # type: ignore[assignment,method-assign]
    time.monotonic = lambda: monotonic() + seconds[0]
    time.time = lambda: wall() + seconds[0] + seconds[1]
    module = SimpleNamespace(**{**vars(sys.modules["datetime"]), "datetime": MachineTime})
    discord.utils.datetime = tasks.datetime = module  # type: ignore[attr-defined,assignment]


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
