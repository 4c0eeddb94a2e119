"""The one handler for every game's buttons and modals."""

from typing import Any, cast

import discord
from discord import ui

from cogs.app.cog import Cog
from cogs.attachments import send_hand_history
from cogs.interactions import custom_ids
from cogs.interactions.error_messages import refusal_text
from cogs.interactions.reply import Reply
from cogs.render.components import panel
from cogs.render.screen_layout import ScreenLayout
from engine.games.game import Action
from engine.games.results import Attachment
from engine.games.screen import Prompt, Screen
from engine.store.db.errors import Locked
from engine.tables.play_move import Click, TableGone, play_move
from engine.tables.table_state import TableState
from engine.text.errors import Refused
from engine.text.messages import msg

# A result stays on show after its table has gone. Any other picture is no longer true.
_ON_A_RESULT = {"again", "rebet", "review", "cut", "join"}
_GONE = panel(msg("This table has closed. /history has how its rounds ended."))


class TableButtons(Cog):
    async def cog_load(self) -> None:
        self.bot.routes[custom_ids.TABLE] = self._click

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        click, messages = _read_click(reply, arguments), self.bot.table_messages
        try:
            result = await self.write(reply, lambda db, now: play_move(db, click, now))
        except Locked:
            self.bot.outages.note_lock(click.table_id)
            raise
        except TableGone:
            if click.choice not in _ON_A_RESULT and _has_button(reply):
                await reply.update(_GONE)
            raise
        if result is None:
            return
        table, private = result.table, result.private
        if isinstance(private, Prompt):  # a modal must be the first answer, so no redraw
            await reply.prompt(private, custom_ids.join(custom_ids.TABLE, *arguments))
            return
        await messages.update(reply, table, only_if_behind=not result.redraw)
        if isinstance(private, Refused):
            await reply.privately(refusal_text(private, table.members, reply.language))
        elif private is not None:
            await self._answer(reply, private, table)

    async def _answer(self, reply: Reply, question: Action, table: TableState) -> None:
        assert table.game
        answer = table.game.ask(question, table.context)
        if isinstance(answer, Screen):
            await reply.privately(ScreenLayout(answer, table.members, self.bot.faces.text))
        elif isinstance(answer, Attachment):
            await send_hand_history(reply, answer)
        else:
            await self.send_advice(reply, answer)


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
    )


def _has_button(reply: Reply) -> bool:
    message, data = reply.interaction.message, cast(Any, reply.interaction.data)
    parts = ui.LayoutView.from_message(message).walk_children() if message else ()
    return any(getattr(part, "custom_id", None) == data["custom_id"] for part in parts)


def _typed(data: Any) -> str:
    """The text in a modal's one box, which comes inside a label or an action row."""
    for wrapper in data.get("components", ()):
        for box in wrapper.get("components") or [wrapper.get("component", {})]:
            return str(box.get("value") or "")
    return ""
