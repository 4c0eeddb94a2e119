"""Answer one interaction within Discord's three seconds, and with one request if possible."""

import asyncio
import io
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

import discord
from discord import ui

from cogs.api.request_errors import UNDELIVERED
from cogs.interactions import custom_ids, first_answer, raw_event
from cogs.interactions.posting_permissions import bot_can_post
from cogs.interactions.public_language import public_language
from cogs.render.components import Layout, modal
from cogs.render.names import tidy_name
from engine.games.guild_settings import GuildSettings
from engine.games.screen import Prompt
from engine.store.members import NO_GUILD, Member, Place
from engine.text.errors import Refused
from engine.text.languages import Language, language_for
from engine.text.messages import Text, msg

_MOST_BYTES_AT_ONCE = 100_000  # a larger upload could use up the three seconds


class Invitation(NamedTuple):
    user_id: int
    text: str  # sent by itself, if the message that names them could not notify them


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(user.id, tidy_name(user.display_name))


def mention_only(*user_ids: int | None) -> discord.AllowedMentions:
    """Lets a message notify these users, or nobody."""
    # discord.py passes the id on as it is, and Discord's schema wants it as text.
    users: Any = [SimpleNamespace(id=str(user_id)) for user_id in user_ids if user_id] or False
    return discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)


class Reply:
    """Defers by itself if no answer has begun after `defer_after` seconds."""

    def __init__(
        self, interaction: discord.Interaction, *, public: bool, defer_after: float
    ) -> None:
        self.interaction = interaction
        self.clicked = raw_event.clicked_message(interaction)
        self.member = member_of(interaction.user)
        self.locale: str = interaction.locale.value
        self._public = public
        self._answered = False
        self._thinking = False  # a deferred command's placeholder is on show
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(defer_after, self._start_deferring)

    @cached_property
    def place(self) -> Place:
        return Place(
            self.interaction.guild_id or NO_GUILD,
            raw_event.channel_id(self.interaction),
            getattr(self.interaction.channel, "parent_id", None),
            is_private=self.interaction.context.dm_channel,
            bot_can_post=bot_can_post(self.interaction),
        )

    @property
    def language(self) -> Language:
        """For what only this member sees."""
        return language_for(self.locale)

    def public_language(self, settings: GuildSettings) -> Language:
        return public_language(settings, self.interaction.guild_locale, self.locale)

    @property
    def is_manager(self) -> bool:
        held = self.interaction.permissions
        return held.manage_guild or held.administrator

    @property
    def is_answered(self) -> bool:
        """A defer counts."""
        return self._answered

    def close(self) -> None:
        self._timer.cancel()

    async def privately(
        self, content: Text | Layout, files: Sequence[tuple[str, bytes]] = ()
    ) -> None:
        message: dict[str, Any]
        if isinstance(content, Text):
            message = {"content": self.language.render(content)}
        else:
            message = {"view": content.draw(self.language)}
        await self.send_privately(message, files)

    async def send_privately(
        self, message: dict[str, Any], files: Sequence[tuple[str, bytes]] = ()
    ) -> tuple[int | None, bool]:
        """Returns the message's id, and whether it is the interaction's original response."""
        if sum(len(data) for _, data in files) > _MOST_BYTES_AT_ONCE and await self._is_first():
            await self._defer()
        uploads = [discord.File(io.BytesIO(data), name) for name, data in files]
        attached: dict[str, Any] = {"files": uploads} if uploads else {}
        if await self._is_first():
            response = self.interaction.response
            sent = await response.send_message(**message, **attached, ephemeral=True)
            self._answered = True
            return sent.message_id, True
        thinking, self._thinking = self._thinking, False
        if thinking and not self._public:
            edited = await self.interaction.edit_original_response(**message, attachments=uploads)
            return edited.id, True
        if thinking:  # a follow-up would fill in the public placeholder, so that is completed first
            await self.interaction.edit_original_response(content="…")
        followup = self.interaction.followup.send(**message, **attached, ephemeral=True, wait=True)
        message_id = (await followup).id
        if thinking:
            await self.interaction.delete_original_response()
        return message_id, False

    async def update(self, layout: Layout) -> None:
        """Redraw the private message that was clicked."""
        await self.update_view(layout.draw(self.language))

    async def post_view(
        self, view: ui.LayoutView, invitation: Invitation | None = None
    ) -> int | None:
        """Answer a command, or a click that is not deferred, in public. Returns the id."""
        notify = invitation.user_id if invitation else None
        if await self._is_first():
            message_id = await first_answer.post(self.interaction, view, mention_only(notify))
            self._answered = True
            return message_id
        posted = await self.interaction.edit_original_response(view=view)
        self._thinking = False
        if invitation:  # an edit notifies nobody
            with suppress(*UNDELIVERED):
                await self.interaction.followup.send(
                    invitation.text, allowed_mentions=mention_only(notify)
                )
        return posted.id

    async def update_view(self, view: ui.LayoutView) -> None:
        if await self._is_first():
            await first_answer.update(self.interaction, view)
            self._answered = True
        else:
            await self.interaction.edit_original_response(view=view)

    async def prompt(self, prompt: Prompt, custom_id: str) -> None:
        if not await self._is_first():
            raise Refused(msg("I was too slow to open the form. Please press the button again."))
        if prompt.subject:
            custom_id = custom_ids.join(custom_id, prompt.subject)
        await self.interaction.response.send_modal(modal(prompt, custom_id, self.language))
        self._answered = True

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self._answered

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._try_deferring())

    async def _try_deferring(self) -> None:
        # If this fails, so will the answer itself, and that is where it is reported.
        with suppress(*UNDELIVERED):
            await self._defer()

    async def _defer(self) -> None:
        is_command = self.interaction.type is discord.InteractionType.application_command
        await self.interaction.response.defer(thinking=is_command, ephemeral=not self._public)
        self._answered, self._thinking = True, is_command
