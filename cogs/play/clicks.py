"""What a press on a table and a press on a seat share: reading it, and playing it."""

import discord

from cogs.app.cog import Cog
from cogs.delivery.draw_table import YOUR_DATA
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.records.hand_histories import send_all_hands
from cogs.records.night_review import send_night_review
from cogs.render.components import Layout, panel
from engine.games.menus import ALL_HANDS, REVIEW_NIGHT
from engine.store.db.errors import Locked
from engine.store.members import Place
from engine.structs import replace
from engine.tables.play_move import Click, ClickResult, play_move
from engine.text.messages import msg

_GONE = panel(msg("This table has closed. /history has how its rounds ended."))
_GONE_WITHOUT_BOT = panel(
    msg("This table has closed. To download your rounds, press Your data."), buttons=[YOUR_DATA]
)


class ClickCog(Cog):
    async def play(self, reply: Reply, click: Click) -> ClickResult | None:
        """None if there is nothing more to answer."""
        if click.choice == ALL_HANDS.name:
            await send_all_hands(reply, self.bot.store, self.bot.coach, click.table_id)
            return None
        if click.choice == REVIEW_NIGHT.name:
            await send_night_review(reply, self.bot, click.table_id)
            return None
        since = self.bot.playable_since(click.table_id, click.place.shard_guild_id)
        menus = self.bot.table_messages.open_menus(click.table_id)
        click = replace(click, online_since=since, open_menus=menus)
        try:
            return await self.write(reply, lambda db, now: play_move(db, click, now))
        except Locked:
            self.bot.outages.note_lock(click.table_id)
            raise


def gone(place: Place) -> Layout:
    """Without the bot, the member may have no commands."""
    return _GONE if place.has_bot else _GONE_WITHOUT_BOT


def read_click(reply: Reply, arguments: list[str], *, asks_first: bool = False) -> Click:
    interaction = reply.interaction
    is_modal = interaction.type is discord.InteractionType.modal_submit
    if len(arguments) not in (3, 3 + is_modal):
        raise custom_ids.UnknownButton
    choice = arguments[2].removeprefix(custom_ids.IN_MENU)
    return Click(
        id=interaction.id,
        place=reply.place,
        member=reply.member,
        table_id=custom_ids.number(arguments[0]),
        turn=custom_ids.number(arguments[1]),
        choice=choice.removeprefix(custom_ids.CONFIRMED),
        text=_typed(interaction.data) if is_modal else None,
        subject="".join(arguments[3:]) if is_modal else None,
        is_manager=reply.is_manager,
        locale=reply.locale,
        confirmed=not asks_first or choice.startswith(custom_ids.CONFIRMED),
    )


def _typed(data: object) -> str:
    """The text in a modal's one box, which is inside its first label."""
    match data:
        case {"components": [{"component": {"value": str(text)}}, *_]}:
            return text
    return ""
