"""The buttons and modals of a private seat. Every answer but a file is shown inside the seat."""

from cogs.delivery.draw_seat import SeatPage
from cogs.interactions import custom_ids
from cogs.interactions.error_messages import refusal_text
from cogs.interactions.reply import Reply
from cogs.play.clicks import ClickCog, gone, read_click
from cogs.records.hand_histories import send_hand_history
from engine.games.game import Action
from engine.games.menus import Menu
from engine.games.results import Attachment
from engine.games.screen import Choice, Prompt, Screen
from engine.tables.play_move import TableGone
from engine.tables.table_state import TableState
from engine.text.errors import Refused


class SeatButtons(ClickCog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[custom_ids.SEAT] = self._click

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        click, messages = read_click(reply, arguments, asks_first=True), self.bot.table_messages
        if not reply.clicked:
            raise custom_ids.UnknownButton
        try:
            result = await self.play(reply, click)
        except TableGone:
            await self.update(reply, gone(reply.place))
            return
        if result is None:
            return
        table, private = result.table, result.private
        if table.game and not table.seated_game:
            messages.show(table)
            raise custom_ids.UnknownButton
        if isinstance(private, Prompt):
            await reply.prompt(private, custom_ids.join(custom_ids.SEAT, *arguments))
            return
        messages.show_others(reply, table)
        try:
            page = await self._page(reply, table, private)
        except Refused as refusal:  # the coach may be busy
            page = _refusal(reply, table, refusal)
        if page is not None:
            await messages.update_seat(reply, table, page)

    async def _page(
        self, reply: Reply, table: TableState, private: Action | Choice | Refused | None
    ) -> SeatPage | None:
        """None if the press has been answered in a message of its own."""
        game, turn = table.game, table.turn_of(reply.member.user_id)
        if game is None or private is None:
            return SeatPage()
        if isinstance(private, Refused):
            return _refusal(reply, table, private)
        if isinstance(private, Choice):
            return SeatPage(private.name, turn=None if private.anytime else turn)
        answer = game.ask(private, table.context_of(private.player, is_manager=reply.is_manager))
        if isinstance(answer, Screen | Menu):
            return SeatPage(private.name)
        if isinstance(answer, Attachment):
            await send_hand_history(reply, answer)
            return None
        advice = await self.advice(reply, answer)
        return SeatPage(answer=advice, turn=None if answer.outlasts_turn else turn)


def _refusal(reply: Reply, table: TableState, refusal: Refused) -> SeatPage:
    text = refusal_text(refusal, table.members, reply.language)
    return SeatPage(answer=text, turn=table.turn_of(reply.member.user_id))
