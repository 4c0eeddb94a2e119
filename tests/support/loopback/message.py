"""A message as Discord keeps it, and as a member reads it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from tests.support.loopback.faults import ApiError
from tests.support.loopback.world import BOT, Channel, Json, now, snowflake

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
BUTTON, TEXT_INPUT, TEXT_DISPLAY = 2, 4, 10


def walk(components: Iterable[Json]) -> Iterator[Json]:
    """Every component, nested ones included, in reading order."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


@dataclass(eq=False)
class Message:
    """Follows every edit. `copy` keeps the present look, to click or compare later."""

    channel: Channel = field(repr=False)
    flags: int = 0
    installer: str = "1"  # the id of the member whose own install posted it
    content: str = ""
    components: list[Json] = field(default_factory=list)
    embeds: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    id: int = field(default_factory=snowflake)
    created_at: str = field(default_factory=now)
    edits: int = 0
    deleted: bool = False
    _copied_from: Message | None = field(default=None, repr=False)

    @property
    def live(self) -> Message:
        return self._copied_from or self

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self) -> str:
        texts = [part["content"] for part in walk(self.components) if part["type"] == TEXT_DISPLAY]
        return "\n".join(filter(None, [self.content, *texts]))

    @property
    def buttons(self) -> dict[str, str]:
        """The custom id of each button that can be clicked, by label."""
        return {
            part.get("label", ""): part["custom_id"]
            for part in walk(self.components)
            if part["type"] == BUTTON and "custom_id" in part and not part.get("disabled")
        }

    def copy(self) -> Message:
        return replace(self, _copied_from=self.live)

    def post(self) -> None:
        if self.channel.locked:
            raise ApiError(160005)
        if not self.ephemeral:
            self.channel.archived = False
            self.channel.messages[self.id] = self

    def delete(self) -> None:
        self.deleted = True
        self.channel.messages.pop(self.id, None)

    def edit(self, body: Json, files: dict[str, bytes]) -> None:
        if self.deleted:
            raise ApiError(10008)
        if self.channel.archived:
            raise ApiError(50083)
        self.write(body, files)
        self.edits += 1

    def write(self, body: Json, files: dict[str, bytes]) -> None:
        """Changes the fields that `body` names, or nothing if Discord would refuse the result."""
        draft = replace(self)
        draft.flags = self.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        draft.content = body.get("content", self.content) or ""
        draft.components = body.get("components", self.components) or []
        draft.embeds = body.get("embeds", self.embeds) or []
        draft.files = files if "attachments" in body else self.files | files
        draft._check()
        vars(self).update(vars(draft))
        if self.channel.texts_shown is not None:
            self.channel.texts_shown.append((self, self.text))

    def _check(self) -> None:
        if not (self.content or self.components or self.embeds or self.files):
            raise ApiError(50006)
        parts = list(walk(self.components))
        ids = [part["custom_id"] for part in parts if "custom_id" in part]
        if self.flags & COMPONENTS_V2:
            fits = not (self.content or self.embeds) and len(parts) <= 40 and len(self.text) <= 4000
        else:
            fits = len(self.content) <= 2000 and all(row["type"] == 1 for row in self.components)
        if not fits or len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids):
            raise ApiError(50035)
        word = (guild := self.channel.guild) and not guild.has_bot and guild.blocked_word
        if word and word in self.text and not self.ephemeral:
            raise ApiError(200000)

    def payload(self) -> Json:
        attachments = [
            {
                "id": str(self.id + n),
                "filename": name,
                "size": len(data),
                "url": "",
                "proxy_url": "",
            }
            for n, (name, data) in enumerate(self.files.items())
        ]
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.payload(),
            "application_id": str(BOT.id),
            "content": self.content,
            "components": self.components,
            "embeds": self.embeds,
            "attachments": attachments,
            "flags": self.flags,
            "timestamp": self.created_at,
            "edited_timestamp": now() if self.edits else None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }
