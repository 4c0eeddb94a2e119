"""The one handler for every game's buttons and modals."""

from typing import Any

import discord

from cogs.kit import custom_ids
from cogs.kit.attachments import send_hand_history
from cogs.kit.cog import Cog
from cogs.kit.components import modal
from cogs.kit.excuses import refusal_text
from cogs.kit.layout import screen_layout
from cogs.kit.reply import Reply
from engine.errors import Locked, Refused
from engine.game import Answer, Attachment
from engine.screen import Prompt, Screen
from engine.store import clicks
from engine.store.clicks import Click
from engine.store.views import View


class Tables(Cog):
    async def cog_load(self) -> None:
        self.bot.routes[custom_ids.TABLE] = self._click

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        click, painter = _read_click(reply, arguments), self.bot.painter
        async with painter.lock(click.table_id):
            try:
                outcome = await self.write(reply, lambda tx, now: clicks.play(tx, click, now))
            except Locked:
                self.bot.outages.note_lock(click.table_id)
                raise
            if outcome is None:
                return
            view, private = outcome.view, outcome.private
            # A modal must be the first answer, so it cannot follow a repaint.
            if not isinstance(private, Prompt) and (outcome.repaint or not painter.is_shown(view)):
                await painter.update(reply, view)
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
