"""A bot as a real process: start it, kill it, read its log and weigh it."""

from __future__ import annotations

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import psutil

from tests.support.loopback.clock import Clock
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.waiting import until
from tests.support.loopback.world import TOKEN, Json, snowflake

_LAUNCHER = Path(__file__).with_name("launcher.py")
# Settings of the developer's own must not reach the bot.
_INHERITED = ("PATH", "LANG", "LD_LIBRARY_PATH", "TMPDIR", "SYSTEMROOT", "MPLCONFIGDIR")


class StandIn(Protocol):
    api_url: str
    gateway: Gateway
    haste: float
    clock: Clock

    @property
    def commands(self) -> dict[str, Json]: ...


class BotProcess:
    """Runs this checkout, unless it is given a `python` that has another Croupier installed."""

    def __init__(
        self,
        discord: StandIn,
        folder: Path,
        env: Mapping[str, str],
        module: str,
        python: Path | None,
    ) -> None:
        self.env = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(folder),
            "PYTHONPATH": "" if python else str(_LAUNCHER.parents[3]),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": f"sqlite:///{folder / 'croupier.db'}",
            "CARD_EMOJI": "off",
            "SHARD_COUNT": "",
            "SHARD_IDS": "",
            "HEALTH_PORT": "",
            **env,
        }
        self._discord, self._folder, self._module = discord, folder, module
        self._python = python or sys.executable
        self._log = folder / f"bot-{snowflake()}.log"
        self.spawn()

    def spawn(self) -> None:
        """Starts the process, with `env` as it is now, and does not wait."""
        urls = self._discord.api_url, self._discord.gateway.url
        timing = str(self._discord.haste), self._discord.clock.file.name
        self._spawned = time.monotonic()
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [self._python, "-P", str(_LAUNCHER), *urls, self._module, *timing],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=self._folder,
                env=self.env,
            )

    async def ready(self) -> None:
        """Waits until its shards are connected and, if shard 0 is one, the commands are synced."""
        gateway = self._discord.gateway
        named = self.env["SHARD_IDS"].replace(",", " ").split()
        shards = [int(shard) for shard in named] or range(gateway.shards)

        def is_ready() -> bool:
            assert self.running, f"the bot exited with {self._process.returncode}:\n{self.log}"
            synced = bool(self._discord.commands) or 0 not in shards
            return synced and all(gateway.connected(shard, self._spawned) for shard in shards)

        try:
            await until(is_ready, timeout=60)
        except TimeoutError:
            raise AssertionError(f"the bot never became ready:\n{self.log}") from None
        self.startup_seconds = time.monotonic() - self._spawned
        await asyncio.sleep(0.1)  # discord.py fires on_ready once no more servers arrive

    async def restart(self) -> None:
        """Starts it afresh, after `kill -9` if it is still running."""
        self.kill()
        self.spawn()
        await self.ready()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()

    async def terminate(self) -> int:
        """Sends SIGTERM and returns the exit status."""
        self._process.terminate()
        return await self.exited()

    async def exited(self) -> int:
        await until(lambda: not self.running, timeout=60)
        return self._process.returncode

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def log(self) -> str:
        """Standard output and error, over all restarts."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def cpu_seconds(self) -> float:
        times = psutil.Process(self.pid).cpu_times()
        return float(times.user + times.system)

    @property
    def rss(self) -> int:
        """Resident memory, in bytes."""
        return int(psutil.Process(self.pid).memory_info().rss)
