"""Runs a bot's module unmodified, with discord.py pointed at the stand-in.

Usage: python launcher.py API_URL GATEWAY_URL MODULE
"""

import os
import runpy
import sys
import threading
from pathlib import Path
from typing import Any

import discord
import yarl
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


def _exit_with_parent() -> None:
    """Standard input closes when the parent dies, and no bot should outlive its test."""
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    _, api, gateway, module = sys.argv
    del sys.argv[1:]
    sys.path[0] = str(Path(__file__).parents[3])
    discord.http.Route.BASE = api
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    _skip_start_up_waits()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
