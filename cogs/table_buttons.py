"""The one handler for every game's buttons and modals."""

from typing import Any

import discord

from cogs.app.cog import Cog
from cogs.attachments import send_hand_history
from cogs.interactions import custom_ids
from cogs.interactions.error_messages import refusal_text
from cogs.interactions.reply import Reply
from cogs.render.components import modal
from cogs.render.layout import screen_layout
from engine.games.game import Answer, Attachment
from engine.games.screen import Prompt, Screen
from engine.tables import play_move
from engine.tables.play_move import Click
from engine.tables.table_state import View
from engine.text.errors import Locked, Refused


class Tables(Cog):
    async def cog_load(self) -> None:
        self.bot.routes[custom_ids.TABLE] = self._click

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        click, table_messages = _read_click(reply, arguments), self.bot.table_messages
        async with table_messages.lock(click.table_id):
            try:
                outcome = await self.write(reply, lambda db, now: play_move.play(db, click, now))
            except Locked:
                self.bot.outages.note_lock(click.table_id)
                raise
            if outcome is None:
                return
            view, private = outcome.view, outcome.private
            # A modal must be the first answer, so it cannot follow a repaint.
            if not isinstance(private, Prompt) and (
                outcome.repaint or not table_messages.is_shown(view)
            ):
                await table_messages.update(reply, view)
        if isinstance(private, Prompt):
            await reply.prompt(modal(private, custom_ids.join(custom_ids.TABLE, *arguments)))
        elif isinstance(private, Refused):
            await reply.privately(refusal_text(private, view.members))
        elif private is not None:
            await self._answer(reply, private, view)

    async def _answer(self, reply: Reply, answer: Answer, view: View) -> None:
        if isinstance(answer, Screen):
            await reply.privately(screen_layout(answer, view.members, self.bot.faces.text))
        elif isinstance(answer, Attachment):
            await send_hand_history(reply, answer)
        else:
            await self.advise(reply, answer)


def _read_click(reply: Reply, arguments: list[str]) -> Click:
    if len(arguments) != 3:
        raise custom_ids.UnknownButton
    interaction = reply.interaction
    is_modal = interaction.type is discord.InteractionType.modal_submit
    return Click(
        id=interaction.id,
        place=reply.place,
        member=reply.member,
        table_id=custom_ids.number(arguments[0]),
        turn=custom_ids.number(arguments[1]),
        choice=arguments[2],
        text=_typed(interaction.data) if is_modal else None,
        message_id=interaction.message.id if interaction.message else None,
    )


def _typed(data: Any) -> str:
    """The text in a modal's one box, which comes inside a label or an action row."""
    for wrapper in data.get("components", ()):
        for box in wrapper.get("components") or [wrapper.get("component", {})]:
            return str(box.get("value") or "")
    return ""
