"""Answer one interaction within Discord's three seconds, and with one request if possible."""

import asyncio
from contextlib import suppress
from functools import cached_property
from typing import Any

import discord

from cogs.api.request_errors import UNDELIVERED
from cogs.interactions import custom_ids, places, raw_event
from cogs.interactions.followups import followups_of
from cogs.interactions.posting_permissions import bot_can_post
from cogs.render.components import Layout, TextMessage, modal
from cogs.render.names import tidy_name
from cogs.render.rendered import Rendered
from engine.games.guild_settings import GuildSettings
from engine.games.screen import Prompt
from engine.store.members import NO_GUILD, Member, Place
from engine.text.errors import Refused
from engine.text.languages import ENGLISH_LOCALE, Language, language_for
from engine.text.messages import Text, msg

ORIGINAL: Any = "@original"  # in place of a message id: the interaction's first response
_MOST_BYTES_AT_ONCE = 100_000  # a larger upload could use up the three seconds
_MANAGERS_ONLY = msg("Only members with Manage Server can use /settings, in their server.")
_MODERATORS_ONLY = msg(
    "Only members with Moderate Members or Manage Server can use /moderate, in their server."
)


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(user.id, tidy_name(user.display_name))


def public_language(
    settings: GuildSettings, guild_locale: discord.Locale | None, dm_locale: str = ENGLISH_LOCALE
) -> Language:
    """The language of a message that everyone sees."""
    return language_for(settings.language or (guild_locale.value if guild_locale else dm_locale))


class Reply:
    """Defers by itself if no answer has begun after `defer_after` seconds."""

    def __init__(
        self, interaction: discord.Interaction, *, public: bool, defer_after: float
    ) -> None:
        self.interaction = interaction
        self.clicked = interaction.message
        self.member = member_of(interaction.user)
        self.locale: str = interaction.locale.value
        self._channel_id = raw_event.channel_id(interaction)
        self._public = public
        self.is_kept_private = False
        self.was_made_private = False  # by Discord, though `post` asked for a public message
        self._thinking = False  # a deferred command's placeholder is showing
        self._copy_id: int | None = None  # of the message that `private_copy` sent
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(defer_after, self._start_deferring)

    @cached_property
    def place(self) -> Place:
        if not self._channel_id:
            raise Refused(msg("Discord did not tell me which channel this is. Please try another."))
        has_bot = places.has_bot(self.interaction)
        return Place(
            (has_bot and self.interaction.guild_id) or NO_GUILD,
            self._channel_id,
            getattr(self.interaction.channel, "parent_id", None),
            is_private=self.interaction.context.dm_channel,
            bot_can_post=bot_can_post(self.interaction),
            user_install_in=None if has_bot else places.shard_guild_id(self.interaction),
        )

    @property
    def may_be_public(self) -> bool:
        return places.may_be_public(self.interaction)

    @property
    def followups_left(self) -> float:
        return followups_of(self.interaction).left

    @property
    def language(self) -> Language:
        """For what only this member sees."""
        return language_for(self.locale)

    def public_language(self, settings: GuildSettings) -> Language:
        guild_locale = self.interaction.guild_locale if places.has_bot(self.interaction) else None
        return public_language(settings, guild_locale, self.locale)

    @property
    def can_attach(self) -> bool:
        held = self.interaction.app_permissions
        return not self.interaction.guild_id or held.attach_files or held.administrator

    @property
    def is_manager(self) -> bool:
        held = self.interaction.permissions
        return held.manage_guild or held.administrator

    def require_server(self) -> int:
        if not self.place.has_wallets:
            raise Refused(msg("That command works only in a server that has Croupier."))
        return self.place.guild_id

    def managed_guild(self) -> int:
        # A server can offer the command to anyone, so Discord's own check is not enough.
        if not self.is_manager:
            raise Refused(_MANAGERS_ONLY)
        return self.require_server()

    def moderated_guild(self) -> int:
        if not (self.is_manager or self.interaction.permissions.moderate_members):
            raise Refused(_MODERATORS_ONLY)
        return self.require_server()

    def keep_private(self) -> None:
        """Have what is usually a public answer go to this member alone."""
        self.is_kept_private = True
        if not self._deferring:  # or else a public placeholder is on its way, and must be removed
            self._public = False

    def close(self) -> None:
        self._timer.cancel()

    async def privately(self, content: Text | Layout) -> None:
        layout = TextMessage(content) if isinstance(content, Text) else content
        await self.post_privately(layout.draw(self.language))

    async def private_copy(self, layout: Layout) -> None:
        """The first call sends a private message, and later calls edit it."""
        rendered = layout.draw(self.language)
        if self._copy_id:
            await self.interaction.followup.edit_message(self._copy_id, **rendered.as_edit())
        else:
            message_id, is_original = await self.post_privately(rendered)
            self._copy_id = ORIGINAL if is_original else message_id

    async def update(self, layout: Layout) -> None:
        """Redraw the private message that was clicked."""
        await self.edit(layout.draw(self.language))

    async def edit(self, rendered: Rendered) -> None:
        """Replace the message that was clicked."""
        if await self._is_first(rendered):
            await self.interaction.response.edit_message(**rendered.as_edit())
        else:
            await self.interaction.edit_original_response(**rendered.as_edit())

    async def post(self, rendered: Rendered) -> tuple[int | None, bool]:
        """Answer with a public message. Returns its id, and whether it is the original response."""
        interaction = self.interaction
        if await self._is_first(rendered):
            sent = await interaction.response.send_message(**rendered.as_post())
            self.was_made_private = sent.is_ephemeral()
            return sent.message_id, True
        if self.clicked:  # the original response is now the message that was clicked
            followup = await self._follow_up(rendered)
            self.was_made_private = followup.flags.ephemeral
            return followup.id, False
        posted = await interaction.edit_original_response(**rendered.as_edit())
        self._thinking, self.was_made_private = False, posted.flags.ephemeral
        if rendered.invitation:  # an edit pings nobody
            invitation = Rendered(content=rendered.invitation, notifies=rendered.notifies)
            with suppress(*UNDELIVERED):
                await self._follow_up(invitation)
        return posted.id, True

    async def post_privately(self, rendered: Rendered) -> tuple[int | None, bool]:
        """Returns the message's id, and whether it is the interaction's original response."""
        interaction = self.interaction
        if await self._is_first(rendered):
            sent = await interaction.response.send_message(**rendered.as_post(), ephemeral=True)
            return sent.message_id, True
        thinking, self._thinking = self._thinking, False
        if thinking and not self._public:
            return (await interaction.edit_original_response(**rendered.as_edit())).id, True
        if thinking:  # a follow-up would fill in the public placeholder, so that is completed first
            await interaction.edit_original_response(content="…")
        followup = await self._follow_up(rendered, private=True)
        if thinking:
            await interaction.delete_original_response()
        return followup.id, False

    async def prompt(self, prompt: Prompt, custom_id: str) -> None:
        if not await self._is_first():
            raise Refused(msg("I was too slow to open the form. Please press the button again."))
        if prompt.subject:
            custom_id = custom_ids.join(custom_id, prompt.subject)
        await self.interaction.response.send_modal(modal(prompt, custom_id, self.language))

    async def _follow_up(self, rendered: Rendered, *, private: bool = False) -> discord.Message:
        followups_of(self.interaction).take()
        webhook = self.interaction.followup
        return await webhook.send(**rendered.as_post(), ephemeral=private, wait=True)

    async def _is_first(self, rendered: Rendered | None = None) -> bool:
        """Whether the interaction is still unanswered. A large upload is deferred first."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        is_large = rendered and sum(map(len, rendered.files.values())) > _MOST_BYTES_AT_ONCE
        if is_large and not self.interaction.response.is_done():
            await self._defer()
        return not self.interaction.response.is_done()

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        is_command = self.interaction.type is discord.InteractionType.application_command
        # If this fails, so will the answer itself, and that is where it is reported.
        with suppress(*UNDELIVERED):
            await self.interaction.response.defer(thinking=is_command, ephemeral=not self._public)
            self._thinking = is_command
