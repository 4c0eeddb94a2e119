"""The stand-in as a whole: its socket, its servers and members, and the bots that it runs."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from tests.support.loopback.clock import Clock
from tests.support.loopback.exchange import Exchange, Request
from tests.support.loopback.faults import ApiError, Fault
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.member import Member
from tests.support.loopback.process import BotProcess
from tests.support.loopback.rest import ENTRY_POINT, PREFIX, Rest
from tests.support.loopback.world import BOT, Channel, ChannelKind, Guild, Json, snowflake

_TOKENS_KEPT_UNRECORDED = 5000


class Loopback:
    """`record=False` keeps no requests and forgets old interactions, for long runs.

    `haste` makes the bots' background loops come round that many times as often.
    """

    def __init__(
        self,
        *,
        shards: int = 1,
        record: bool = True,
        deadline: float = 3,
        haste: float = 1,
        rate_limits: bool = True,
    ) -> None:
        self.deadline, self.haste = deadline, haste
        self.gateway = Gateway(shards)
        self.clock = Clock()
        self.rest = Rest(self.gateway, self.clock, record, rate_limits)
        self._bots: list[BotProcess] = []

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.add_routes([*self.rest.routes(), web.get("/gateway", self.gateway.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}{PREFIX}"
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        for bot in self._bots:
            bot.kill()
        await self._runner.cleanup()
        self.clock.file.close()

    @property
    def commands(self) -> dict[str, Json]:
        return self.rest.commands

    @property
    def emoji(self) -> dict[str, Json]:
        return self.rest.emoji

    def requests(self, route: str | None = None) -> list[Request]:
        return [request for request in self.rest.requests if route in (None, request.route)]

    def spawn(
        self,
        folder: Path,
        env: Mapping[str, str] | None = None,
        module: str = "bot",
        *,
        python: Path | None = None,
    ) -> BotProcess:
        """Starts a bot without waiting. Its log and default database lie in `folder`."""
        self._bots.append(BotProcess(self, folder, env or {}, module, python))
        return self._bots[-1]

    async def launch(
        self,
        folder: Path,
        env: Mapping[str, str] | None = None,
        module: str = "bot",
        *,
        python: Path | None = None,
    ) -> BotProcess:
        bot = self.spawn(folder, env, module, python=python)
        await bot.ready()
        return bot

    def enable_activities(self) -> Json:
        """Discord then adds a command of its own, which is returned."""
        self.commands["launch"] = {
            "id": str(snowflake()),
            "application_id": str(BOT.id),
            "type": ENTRY_POINT,
            "name": "launch",
            "name_localizations": {"de": "starten"},
            "description": "Launch an activity",
            "handler": 2,
            "contexts": [0, 1, 2],
            "integration_types": [0, 1],
        }
        return self.commands["launch"]

    def member(self, name: str, **traits: Any) -> Member:
        """A member of every server. Traits are `nick`, `bot`, `permissions`, `has_app` and `id`."""
        member = Member(name, discord=self, **traits)
        self.rest.users[str(member.id)] = member
        return member

    def group_dm(self) -> Channel:
        return Channel(ChannelKind.GROUP_DM, app_permissions=0)

    def guild(self, shard: int = 0, *, has_bot: bool = True) -> Guild:
        # The shard comes from an id's milliseconds, so go back to one that fits.
        candidates = map(Guild, itertools.count(snowflake(), -(1 << 22)))
        taken = {guild.id for guild in self.gateway.guilds}
        assert 0 <= shard < self.gateway.shards
        guild = next(
            each
            for each in candidates
            if self.gateway.shard_of(each) == shard and each.id not in taken
        )
        self.gateway.guilds.append(guild)
        guild.has_bot = has_bot
        if has_bot:
            self.add_bot(guild)
        return guild

    def add_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload())

    def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def set_available(self, guild: Guild, available: bool) -> None:
        """Begins or ends an outage of one server."""
        guild.available = available
        if available:
            self.gateway.dispatch(guild, "GUILD_CREATE", {**guild.payload(), "unavailable": False})
        else:
            self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def deliver(self, exchange: Exchange) -> None:
        """Sends an interaction to its shard. Call it on a sent one to deliver that twice."""
        exchanges = self.rest.exchanges
        exchanges[exchange.payload["token"]] = exchange
        if not self.rest.record and len(exchanges) > _TOKENS_KEPT_UNRECORDED:
            del exchanges[next(iter(exchanges))]
        self.rest.channels[str(exchange.channel.id)] = exchange.channel
        self.gateway.dispatch(exchange.channel.guild, "INTERACTION_CREATE", exchange.payload)

    @property
    def skipped(self) -> float:
        return self.clock.skipped

    def skip(self, seconds: float) -> None:
        """Lets time pass at once, for Discord and for every bot."""
        self.clock.skip(seconds)

    def expire_tokens(self) -> None:
        """Kills every interaction's token so far, sooner than the bot expects."""
        self.rest.exchanges.clear()

    def fail(
        self,
        route: str,
        code: int,
        *,
        times: float = 1,
        applied: bool = False,
        retry_after: float = 0.1,
        is_global: bool = False,
        channel: Channel | None = None,
    ) -> Fault:
        """Makes the next requests to a route of `Rest.routes` fail. `times` may be `math.inf`."""
        error = ApiError(code, retry_after, is_global=is_global)
        return self._add_fault(error, route, times, applied, channel)

    def hang(self, route: str, *, times: float = 1, channel: Channel | None = None) -> Fault:
        """Leaves the next requests to a route unanswered, until the fault is released."""
        return self._add_fault(None, route, times, False, channel)

    def _add_fault(
        self,
        error: ApiError | None,
        route: str,
        times: float,
        applied: bool,
        channel: Channel | None,
    ) -> Fault:
        assert route in self.rest.names, f"the routes are {sorted(self.rest.names)}"
        channel_id = str(channel.id) if channel else None
        self.rest.faults.append(Fault(error, route, times, applied, channel_id))
        return self.rest.faults[-1]
