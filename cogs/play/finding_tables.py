"""Finding a table in a busy channel: Join or New table, and a reminder's way back to one."""

from functools import partial

from cogs.app.cog import Cog
from cogs.delivery.draw_seat import SeatPage
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button, unframed
from cogs.render.names import fill_names
from cogs.render.rendered import Rendered
from engine.games.common import JOIN
from engine.games.game import Options
from engine.games.registry import GAMES
from engine.store.members import Member
from engine.store.seats import SITS_ELSEWHERE
from engine.structs import replace
from engine.tables.open_table import Opened, Request, bring_back, open_table
from engine.tables.running_tables import Running
from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import msg_for, plural

_NEW_TABLE = "new"  # takes the game, and then its buy-in, blinds, clock and level


class FindingTables(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_NEW_TABLE] = self._new_table
        self.bot.click_handlers[custom_ids.BRING_BACK] = self._bring_back

    async def _new_table(self, reply: Reply, arguments: list[str]) -> None:
        """The question becomes the host's seat."""
        if len(arguments) != 5 or arguments[0] not in GAMES or not reply.clicked:
            raise custom_ids.UnknownButton
        game, buyin, blinds, clock, level = (each or None for each in arguments)
        seconds = custom_ids.number(clock) if clock else None
        options = Options(buyin=buyin, blinds=blinds, clock=seconds, level=level)
        request = request_for(reply, GAMES[arguments[0]].family, game, options)
        request = replace(request, asks_first=False)
        opened = await self.write(reply, lambda db, now: open_table(db, request, now))
        if not isinstance(opened, Opened):
            return
        if not opened.table.seated_game:
            raise Refused(SITS_ELSEWHERE)
        try:
            await self.bot.table_messages.update_seat(reply, opened.table, SeatPage())
        finally:
            self.bot.table_messages.show(opened.table)

    async def _bring_back(self, reply: Reply, arguments: list[str]) -> None:
        if len(arguments) != 1:
            raise custom_ids.UnknownButton
        table_id, click_id = custom_ids.number(arguments[0]), reply.interaction.id
        back = partial(bring_back, table_id=table_id, place=reply.place, member=reply.member)
        if opened := await self.write(reply, lambda db, now: back(db, click_id=click_id, now=now)):
            await self.bot.table_messages.post(reply, opened.table)


def request_for(
    reply: Reply, family: str, game: str | None, options: Options, guest: Member | None = None
) -> Request:
    return Request(
        id=reply.interaction.id,
        place=reply.place,
        member=reply.member,
        family=family,
        game=game,
        options=options,
        guest=guest,
        locale=reply.locale,
    )


def draw_offers(running: Running, language: Language) -> Rendered:
    """Join is a seat's button, so this message becomes the member's seat."""
    heading = plural(
        "**A table is already running here.**",
        "**Tables are already running here.**",
        len(running.offers),
    )
    options = running.options
    given = (value or "" for value in (options.buyin, options.blinds, options.clock, options.level))
    new = Button(msg_for("button", "New table"), custom_ids.join(_NEW_TABLE, running.game, *given))
    parts: list[str | list[Button]] = [language.render(heading)]
    for offer in running.offers:
        join = custom_ids.join(custom_ids.SEAT, offer.table_id, offer.turn, JOIN.name)
        parts.append(fill_names(language.render(offer.text), offer.members, language))
        last = [new] if offer is running.offers[-1] else []
        parts.append([Button(JOIN.label, join, JOIN.style), *last])
    return unframed(language, *parts)
