"""The REST routes that the bot uses, each under a name that a fault can be aimed at."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Mapping
from email.utils import formatdate
from typing import Any

import orjson
from aiohttp import web

from tests.support.loopback.clock import Clock
from tests.support.loopback.exchange import Exchange, Request
from tests.support.loopback.faults import ApiError, Fault, respond
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.message import Message
from tests.support.loopback.rate_limits import RateLimits
from tests.support.loopback.world import APPLICATION, BOT, TOKEN, Channel, Json, User, snowflake

PREFIX = "/api/v10"
TOKEN_SECONDS = 15 * 60
ENTRY_POINT = 4  # a type of command
Ids = Mapping[str, str]
Route = Callable[[Ids, Request], object]


class Rest:
    def __init__(self, gateway: Gateway, clock: Clock, record: bool, rate_limits: bool) -> None:
        self.gateway, self.clock, self.record = gateway, clock, record
        self._limits = RateLimits(clock) if rate_limits else None
        self.requests: list[Request] = []
        self.request_count = 0
        self.faults: list[Fault] = []
        self.commands: dict[str, Json] = {}
        self.emoji: dict[str, Json] = {}
        self.channels: dict[str, Channel] = {}
        self.users: dict[str, User] = {str(BOT.id): BOT}
        self.exchanges: dict[str, Exchange] = {}  # by token
        self.user_install = True  # the switch in the Developer Portal
        self.names: set[str] = set()
        self._by_nonce: dict[str, Message] = {}

    def routes(self) -> list[web.RouteDef]:
        app, hook = "/applications/{app}", "/webhooks/{app}/{token}"
        reply, messages = hook + "/messages/{message}", "/channels/{channel}/messages"
        table: list[tuple[str, str, str, Route]] = [
            ("login", "GET", "/users/@me", lambda *_: BOT.payload()),
            ("application", "GET", "/oauth2/applications/@me", self._application),
            ("gateway", "GET", "/gateway/bot", self._gateway),
            ("commands", "GET", app + "/commands", self._commands),
            ("sync", "PUT", app + "/commands", self._sync),
            ("emoji", "GET", app + "/emojis", lambda *_: {"items": list(self.emoji.values())}),
            ("upload", "POST", app + "/emojis", self._upload),
            ("member", "GET", "/guilds/{guild}/members/{user}", self._member),
            ("callback", "POST", "/interactions/{id}/{token}/callback", self._callback),
            ("followup", "POST", hook, self._followup),
            ("get_reply", "GET", reply, lambda ids, _: self._reply(ids).payload()),
            ("edit_reply", "PATCH", reply, self._edit_reply),
            ("delete_reply", "DELETE", reply, lambda ids, _: self._reply(ids).delete()),
            ("post", "POST", messages, self._post),
            ("get", "GET", messages + "/{message}", lambda ids, _: self._message(ids).payload()),
            ("edit", "PATCH", messages + "/{message}", self._edit),
            ("delete", "DELETE", messages + "/{message}", lambda i, _: self._message(i).delete()),
            ("unknown", "*", "/{rest:.*}", self._unknown),
        ]
        self.names = {name for name, *_ in table}
        return [
            web.route(method, PREFIX + path, self._handler(name, route))
            for name, method, path, route in table
        ]

    def _handler(self, name: str, route: Route) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(http: web.Request) -> web.Response:
            try:
                body, files = await _read(http)
            except ConnectionError:  # the bot was killed in mid-request
                return web.Response(status=400)
            path = http.path.removeprefix(PREFIX)
            request = Request(name, http.method, path, body, files, http.query)
            ids = http.match_info
            exchange = self.exchanges.get(ids.get("token", ""))
            self._note(request, exchange)
            if exchange and exchange.held_until:
                await exchange.held_until.wait()
            try:
                if "token" not in ids and http.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise ApiError(401)
                if fault := self._fault(name, ids, exchange):
                    await self._suffer(fault, http, lambda: route(ids, request))
                headers = self._limits.take(name, ids) if self._limits else {}
                result = route(ids, request)
            except ApiError as error:
                request.error, headers = error.code, {}
                response = error.response()
            else:
                silent = name == "callback" and http.query.get("with_response") not in ("1", "true")
                response = respond(None if silent else result)
            response.headers.update(headers, Date=formatdate(self.clock.now(), usegmt=True))
            return response

        return handle

    def _note(self, request: Request, exchange: Exchange | None) -> None:
        for log in filter(None, (self, exchange)):
            log.request_count += 1
            if self.record:
                log.requests.append(request)

    def _fault(self, route: str, ids: Ids, exchange: Exchange | None) -> Fault | None:
        channel_id = str(exchange.channel.id) if exchange else ids.get("channel")
        for fault in self.faults:
            if fault.route == route and fault.channel_id in (None, channel_id) and fault.left > 0:
                fault.left -= 1
                fault.hits += 1
                return fault
        return None

    async def _suffer(self, fault: Fault, http: web.Request, apply: Callable[[], object]) -> None:
        if fault.error is None:
            await fault.released.wait()
            if http.transport is None:  # the bot hung up
                raise ApiError(503)
            return
        if fault.applied:
            apply()
        raise fault.error.with_traceback(None)

    def _unknown(self, ids: Ids, request: Request) -> None:
        raise ApiError(404)

    def _application(self, ids: Ids, request: Request) -> Json:
        kinds: Json = {"0": {}, "1": {}} if self.user_install else {"0": {}}
        return {**APPLICATION, "integration_types_config": kinds}

    def _gateway(self, ids: Ids, request: Request) -> Json:
        return {
            "url": self.gateway.url,
            "shards": self.gateway.shards,
            "session_start_limit": self.gateway.logins.payload(),
        }

    def _commands(self, ids: Ids, request: Request) -> list[Json]:
        whole = request.query.get("with_localizations") == "true"
        return [
            {key: value for key, value in command.items() if whole or "localizations" not in key}
            for command in self.commands.values()
        ]

    def _sync(self, ids: Ids, request: Request) -> list[Json]:
        if _entry_points(self.commands.values()) - _entry_points(request.body):
            raise ApiError(50240)
        # Discord does not document what it would do, so this is the worst case.
        if not self.user_install and any(1 in c["integration_types"] for c in request.body):
            raise ApiError(50035)
        old, self.commands = self.commands, {}
        for command in request.body:
            name = command["name"]
            known_as = old[name]["id"] if name in old else str(snowflake())
            self.commands[name] = {**command, "id": known_as, "application_id": str(BOT.id)}
        return list(self.commands.values())

    def _upload(self, ids: Ids, request: Request) -> Json:
        name = request.body["name"]
        if name in self.emoji:
            raise ApiError(50035)
        self.emoji[name] = {"id": str(snowflake()), "name": name, "user": BOT.payload()}
        return self.emoji[name]

    def _member(self, ids: Ids, request: Request) -> Json:
        guild = next((each for each in self.gateway.guilds if str(each.id) == ids["guild"]), None)
        if not guild or not guild.has_bot:
            raise ApiError(10004)
        user = self.users.get(ids["user"])
        if not user or user.id in guild.departed:
            raise ApiError(10007)
        member = {**user.membership(), "user": user.payload()}
        del member["permissions"]  # only an interaction's member has them
        return member

    def _callback(self, ids: Ids, request: Request) -> Json:
        exchange = self.exchanges.get(ids["token"])
        if not exchange or exchange.payload["id"] != ids["id"]:
            raise ApiError(10062)
        return exchange.take_callback(request.body, request.files)

    def _webhook(self, ids: Ids) -> Exchange:
        exchange = self.exchanges.get(ids["token"])
        if not exchange or self.clock.now() > exchange.created_at + TOKEN_SECONDS:
            raise ApiError(50027)
        if not exchange.callback:
            raise ApiError(10015)
        if exchange.channel.deleted:
            raise ApiError(10003)
        return exchange

    def _followup(self, ids: Ids, request: Request) -> Json:
        return self._webhook(ids).take_followup(request.body, request.files).payload()

    def _reply(self, ids: Ids) -> Message:
        return self._webhook(ids).find(ids["message"])

    def _edit_reply(self, ids: Ids, request: Request) -> Json:
        return self._webhook(ids).edit(self._reply(ids), request.body, request.files).payload()

    def _channel(self, ids: Ids) -> Channel:
        channel = self.channels.get(ids["channel"])
        if not channel or channel.deleted:
            raise ApiError(10003)
        if not channel.has_bot or (channel.guild and not channel.permits.view_channel):
            raise ApiError(50001)
        return channel

    def _message(self, ids: Ids) -> Message:
        if message := self._channel(ids).messages.get(int(ids["message"])):
            return message
        raise ApiError(10008)

    def _post(self, ids: Ids, request: Request) -> Json:
        message = Message(channel := self._channel(ids))
        may = channel.permits
        if channel.guild and not (
            may.send_messages_in_threads if channel.parent else may.send_messages
        ):
            raise ApiError(50013)
        if request.body.get("enforce_nonce"):
            first = self._by_nonce.setdefault(request.body["nonce"], message)
            if first is not message:
                return first.payload()
        message.write(request.body, request.files)
        message.post()
        return message.payload()

    def _edit(self, ids: Ids, request: Request) -> Json:
        message = self._message(ids)
        message.edit(request.body, request.files)
        return message.payload()


def _entry_points(commands: Iterable[Json]) -> set[str]:
    return {command["name"] for command in commands if command.get("type") == ENTRY_POINT}


async def _read(http: web.Request) -> tuple[Any, dict[str, bytes]]:
    if http.content_type != "multipart/form-data":
        return orjson.loads(await http.read() or b"null"), {}
    form = await http.post()
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    return orjson.loads(str(form["payload_json"])), {f.filename: f.file.read() for f in uploads}
