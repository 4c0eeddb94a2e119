"""A person who runs commands, clicks buttons and fills in modals."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from tests.support.loopback.clock import Clock
from tests.support.loopback.exchange import CLICK, COMMAND, SUBMIT, Exchange
from tests.support.loopback.message import BUTTON, TEXT_INPUT, Message, walk
from tests.support.loopback.world import BOT, Channel, ChannelKind, Guild, Json, User


class StandIn(Protocol):
    clock: Clock
    deadline: float

    @property
    def commands(self) -> dict[str, Json]: ...

    def deliver(self, exchange: Exchange) -> None: ...


@dataclass(eq=False)
class Member(User):
    """Each act is sent at once. Await the Exchange for its answer, now or later."""

    discord: StandIn = field(kw_only=True, repr=False)

    @cached_property
    def dm(self) -> Channel:
        return Channel(ChannelKind.DM, recipient=self)

    def leave(self, guild: Guild) -> None:
        """The bot is not told: that event needs a privileged intent."""
        guild.departed.add(self.id)

    def rejoin(self, guild: Guild) -> None:
        guild.departed.remove(self.id)

    def slash(self, channel: Channel, command: str, /, **options: object) -> Exchange:
        """Runs a command that the bot has synced, such as "blackjack" or "settings show"."""
        name, *subcommands = command.split()
        spec = self.discord.commands[name]
        if not channel.has_bot:
            assert self.has_app, f"{self.name} has not installed the app"
            is_offered = 1 in spec["integration_types"] and channel.context in spec["contexts"]
            assert is_offered, f"/{name} is not offered to a user install here"
        data = level = {"id": spec["id"], "name": name, "type": 1}
        for word in subcommands:
            spec = _option(spec, word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        level["options"] = [
            {
                "name": key,
                "type": _option(spec, key)["type"],
                "value": str(value.id) if isinstance(value, User | Channel) else value,
            }
            for key, value in options.items()
        ]
        if resolved := _resolved(channel, list(options.values())):
            data["resolved"] = resolved
        return self.interact(COMMAND, channel, data)

    def click(self, message: Message, label: str = "", *, custom_id: str = "") -> Exchange:
        """Clicks by label or by any custom id. A `copy` of a message makes a stale click."""
        assert custom_id or label in message.buttons, f"no {label!r} button on {message!r}"
        data = {"custom_id": custom_id or message.buttons[label], "component_type": BUTTON}
        return self.interact(CLICK, message.channel, data, message)

    def submit(self, opened: Exchange, *texts: str) -> Exchange:
        """Fills in the modal that `opened` brought up, with one text for each input."""
        assert opened.modal, f"no modal in {opened!r}"
        rows = []
        asking = [row for row in opened.modal["components"] if _inputs(row)]
        for row, text in zip(asking, texts, strict=True):
            typed = {"type": TEXT_INPUT, "custom_id": _inputs(row)[0]["custom_id"], "value": text}
            inside = {"component": typed} if "component" in row else {"components": [typed]}
            rows.append({"type": row["type"], **inside})
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        return self.interact(SUBMIT, opened.channel, data, opened.source)

    def interact(
        self, kind: int, channel: Channel, data: Json, seen: Message | None = None
    ) -> Exchange:
        number = self.discord.clock.snowflake()
        owners = {"0": str(channel.guild.id if channel.guild else 0)}
        if not channel.has_bot:  # a press names whoever's command began it all
            owners = {"1": seen.installer if seen else str(self.id)}
        payload: Json = {
            "id": str(number),
            "application_id": str(BOT.id),
            "type": kind,
            "token": f"interaction-token-{number}".ljust(200, "x"),  # about as long as a real one
            "version": 1,
            "data": data,
            "channel": channel.payload(),
            "channel_id": str(channel.id),
            "app_permissions": str(channel.app_permissions),
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": 10 << 20,
            "context": channel.context,
            "authorizing_integration_owners": owners,
        }
        if channel.guild:
            assert self.id not in channel.guild.departed, f"{self.name} has left this server"
            payload["guild_id"] = str(channel.guild.id)
            payload["guild"] = {"id": str(channel.guild.id), "locale": "en-US", "features": []}
            payload["member"] = {**self.membership(), "user": self.payload()}
        else:
            payload["user"] = self.payload()
        if seen:
            payload["message"] = seen.payload()
        source = seen.live if seen else None
        exchange = Exchange(payload, channel, source, self.discord.deadline)
        self.discord.deliver(exchange)
        return exchange


def _option(spec: Json, name: str) -> Json:
    options: dict[str, Json] = {option["name"]: option for option in spec.get("options", ())}
    assert name in options, f"{spec['name']} offers {list(options)}, not {name!r}"
    return options[name]


def _inputs(row: Json) -> list[Json]:
    return [part for part in walk([row]) if part["type"] == TEXT_INPUT]


def _resolved(where: Channel, values: list[object]) -> Json:
    users = [value for value in values if isinstance(value, User)]
    channels = [value for value in values if isinstance(value, Channel)]
    present = [user for user in users if where.guild and user.id not in where.guild.departed]
    resolved = {
        "users": {str(user.id): user.payload() for user in users},
        "members": {str(user.id): user.membership() for user in present},
        "channels": {
            str(channel.id): {**channel.payload(), "permissions": str(channel.app_permissions)}
            for channel in channels
        },
    }
    return {kind: found for kind, found in resolved.items() if found}
