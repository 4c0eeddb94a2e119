"""Finding a table in a busy channel: Join or New table, and a reminder's way back to one."""

from functools import partial

import msgspec
from msgspec.structs import asdict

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
from engine.text.messages import plural

_NEW_TABLE = "new"  # takes the game, and then each option as name=value


class FindingTables(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_NEW_TABLE] = self._new_table
        self.bot.click_handlers[custom_ids.BRING_BACK] = self._bring_back

    async def _new_table(self, reply: Reply, arguments: list[str]) -> None:
        """The question becomes the host's seat."""
        game, *given = arguments or [""]
        if game not in GAMES or not reply.clicked:
            raise custom_ids.UnknownButton
        try:
            pairs = dict(each.split("=", 1) for each in given)
            options = msgspec.convert(pairs, Options, strict=False)
        except (ValueError, msgspec.ValidationError):
            raise custom_ids.UnknownButton from None
        request = request_for(reply, GAMES[game].family, game, options)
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
        "**A game is already running here.**",
        "**Games are already running here.**",
        len(running.offers),
    )
    given = (f"{name}={value}" for name, value in asdict(running.options).items() if value)
    new = Button(running.game.new_label, custom_ids.join(_NEW_TABLE, running.game.name, *given))
    parts: list[str | list[Button]] = [language.render(heading)]
    for offer in running.offers:
        join = custom_ids.join(custom_ids.SEAT, offer.table_id, offer.turn, JOIN.name)
        parts.append(fill_names(language.render(offer.text), offer.members, language))
        last = [new] if offer is running.offers[-1] else []
        parts.append([Button(JOIN.label, join, JOIN.style), *last])
    return unframed(language, *parts)
