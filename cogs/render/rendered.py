"""A message that is ready to send, and the arguments with which discord.py posts or edits it."""

import io
from collections.abc import Collection, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import discord
from discord import ui

Component = dict[str, Any]

_NO_MENTIONS = discord.AllowedMentions.none()


class Rendered(NamedTuple):
    components: Sequence[Component] = ()  # JSON, since discord.py's items cost as much as a move
    files: Mapping[str, bytes] = {}  # by name. Beside components, only those that they name show.
    content: str = (
        ""  # an ordinary message's text, which a notification shows. It takes only buttons.
    )
    notifies: Collection[int] = ()  # the users whom posting it pings
    invitation: str = ""  # pings them separately, if the message has to go out as an edit

    def as_post(self) -> dict[str, Any]:
        # discord.py passes an id on as it is, and Discord's schema wants a string.
        users: Any = [SimpleNamespace(id=str(user_id)) for user_id in self.notifies]
        mentions = _NO_MENTIONS.merge(discord.AllowedMentions(users=users or False))
        return self._body() | {"files": self._uploads(), "allowed_mentions": mentions}

    def as_edit(self) -> dict[str, Any]:
        """The list of attachments is always sent, which removes the files of the last version."""
        return self._body() | {"attachments": self._uploads(), "allowed_mentions": _NO_MENTIONS}

    def _body(self) -> dict[str, Any]:
        body: dict[str, Any] = {"content": self.content} if self.content else {}
        if self.components:
            body["view"] = _JsonView(list(self.components), is_v2=not self.content)
        return body

    def _uploads(self) -> list[discord.File]:
        """Opened afresh for each request, since a File can be sent only once."""
        return [discord.File(io.BytesIO(data), name) for name, data in self.files.items()]


class _JsonView(ui.LayoutView):
    def __init__(self, components: list[Component], *, is_v2: bool) -> None:
        super().__init__(timeout=None)
        self._json, self._is_v2 = components, is_v2
        self.stop()  # or discord.py would keep it, though every click goes to our own listener

    def has_components_v2(self) -> bool:
        return self._is_v2

    def to_components(self) -> list[Component]:
        return self._json
