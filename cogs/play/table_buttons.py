"""The buttons and modals of every game's public messages: its table, reminders and news."""

import discord

from cogs.delivery.draw_seat import SeatPage
from cogs.interactions import custom_ids
from cogs.interactions.error_messages import refusal_text
from cogs.interactions.reply import Reply
from cogs.play.clicks import ClickCog, gone, read_click
from engine.games.common import JOIN
from engine.games.game import Action
from engine.games.menus import ALL_HANDS, MY_CARDS, REVIEW_NIGHT, Menu
from engine.games.poker.tournament.choices import WATCH
from engine.games.questions import Question
from engine.games.screen import Prompt
from engine.tables.play_move import Click, ClickResult, TableGone
from engine.tables.table_state import TableState
from engine.text.errors import Refused

# The buttons of a round's result, which is left showing after its table is deleted. Any other
# button is on an out-of-date message, so a press on it replaces that message.
_ON_A_RESULT = {"again", "rebet", "review", "cut", "join"}
_ON_A_NOTICE = {JOIN.name, MY_CARDS.name, WATCH.name, ALL_HANDS.name, REVIEW_NIGHT.name}


class TableButtons(ClickCog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[custom_ids.TABLE] = self._click
        self.bot.click_handlers[custom_ids.NOTICE] = self._click_notice

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        click, messages = read_click(reply, arguments), self.bot.table_messages
        custom_id = custom_ids.join(custom_ids.TABLE, *arguments)
        try:
            result = await self.play(reply, click)
        except TableGone:
            is_shown = reply.clicked and _has_button(reply.clicked, custom_id)
            if is_shown and click.choice not in _ON_A_RESULT:
                await self.update(reply, gone(reply.place))
            raise
        if result is None:
            return
        table, private = result.table, result.private
        if isinstance(private, Prompt):  # a modal must be the first answer, so no redraw
            await reply.prompt(private, custom_id)
            return
        await messages.update(reply, table, only_if_behind=not result.redraw)
        await self._answer_privately(reply, click, result)

    async def _click_notice(self, reply: Reply, arguments: list[str]) -> None:
        click = read_click(reply, arguments)
        if click.choice not in _ON_A_NOTICE:
            raise custom_ids.UnknownButton
        if result := await self.play(reply, click):
            try:
                await self._answer_privately(reply, click, result)
            finally:  # afterwards, or a player who is opening their seat would be told to
                self.bot.table_messages.show(result.table)

    async def _answer_privately(self, reply: Reply, click: Click, result: ClickResult) -> None:
        table, private = result.table, result.private
        if self._wants_seat(reply, table, click.choice, moved=private is None):
            page = SeatPage()
            if isinstance(private, Refused) and not _is_seated(table, reply):
                page = SeatPage(answer=refusal_text(private, table.members, reply.language))
            await self.bot.table_messages.open_seat(reply, table, page)
        elif isinstance(private, Refused):
            await reply.privately(refusal_text(private, table.members, reply.language))
        elif isinstance(private, Action):
            await self._answer(reply, private, table)

    def _wants_seat(self, reply: Reply, table: TableState, choice: str, *, moved: bool) -> bool:
        """Join always opens a seat. So does a move by a player whose seat cannot be reached."""
        user_id = reply.member.user_id
        player = table.player_of(user_id)
        if not (table.seated_game and player is not None and table.seated_game.wants_seat(player)):
            return False
        return choice == JOIN.name or (
            moved and not self.bot.table_messages.has_seat(table, user_id)
        )

    async def _answer(self, reply: Reply, question: Action, table: TableState) -> None:
        assert table.game
        context = table.context_of(question.player, is_manager=reply.is_manager)
        answer = table.game.ask(question, context)
        if isinstance(answer, Question):
            await reply.privately(await self.advice(reply, answer))
        else:
            menu = question.name if isinstance(answer, Menu) else ""
            await self.bot.table_messages.open_seat(reply, table, SeatPage(menu))


def _is_seated(table: TableState, reply: Reply) -> bool:
    return table.game is not None and table.player_of(reply.member.user_id) in table.game.seated


def _has_button(message: discord.Message, custom_id: str) -> bool:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return any(getattr(item, "custom_id", None) == custom_id for item in items)
