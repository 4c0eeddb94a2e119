"""Post a table's news. It is saved with its move, and crossed off once it is posted."""

import asyncio
from contextlib import suppress
from functools import partial

from cogs.api.clock import now
from cogs.delivery.add_chart import add_chart
from cogs.delivery.draw_table import buttons_for
from cogs.delivery.outbox import Outbox
from cogs.delivery.posted_table import PostedTable
from cogs.delivery.routes import Token
from cogs.interactions import custom_ids
from cogs.render.components import Button, ping
from cogs.render.league_standings import standings_text
from cogs.render.markdown import CardText, date_and_time, mention, relative
from cogs.render.names import LONGEST_NAME
from cogs.render.rendered import Rendered
from cogs.render.seat_layout import SeatLayout
from engine.games.screen import Screen, with_names
from engine.games.seated import Announcement
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.structs import replace
from engine.tables.run_deadline import mark_posted
from engine.tables.table_state import TableState
from engine.text.languages import Language
from engine.text.messages import joined, msg, msg_for

_MOST_LEADERS, _CROWDED = 12, 32  # below a result, and the places from which there is room for 3


class NewsPoster:
    """What fails stays saved, and the table's next move or wake tries it again."""

    def __init__(self, store: Store, outbox: Outbox, card: CardText) -> None:
        self._store, self._outbox, self._card = store, outbox, card

    def post(self, table: TableState, posted: PostedTable, language: Language) -> None:
        if table.unposted:
            posted.note_posting(
                self._outbox.start(self._post(table, posted, language, {*posted.posting}))
            )

    async def _post(
        self,
        table: TableState,
        posted: PostedTable,
        language: Language,
        earlier: set[asyncio.Task[None]],
    ) -> None:
        if earlier:  # so that nothing is posted twice, and nothing after a result
            await asyncio.wait(earlier)
        game, version = table.seated_game, table.unposted[-1].version
        news = [each.news for each in table.unposted if each.version > posted.news_posted]
        if game and news and (announcement := game.announcement(news, table.context)):
            # The nonce prevents a second post if the bot is killed before it is crossed off.
            nonce = f"{table.table_id:x}.{version:x}"
            message = self._draw(table, announcement, language)
            if not (sent := await posted.post(message, nonce)):
                return
            (route, message_id), body = sent, announcement.body
            if isinstance(body, Screen) and body.chart and posted.bot_can_attach:
                route = route.for_followup(private=False) if isinstance(route, Token) else route
                self._outbox.start(
                    add_chart(route, message_id, message, body.chart, language, table.members)
                )
        posted.news_posted = max(posted.news_posted, version)
        mark = partial(mark_posted, table_id=table.table_id, version=version, now=now())
        with suppress(Unavailable):
            await self._store.write(table.guild_id, mark)

    def _draw(self, table: TableState, announcement: Announcement, language: Language) -> Rendered:
        body = announcement.body
        buttons = buttons_for(custom_ids.NOTICE, table, announcement.buttons)
        if isinstance(body, Screen):
            layout = SeatLayout(body, table.members, self._card, buttons, longest_name=LONGEST_NAME)
            return (_with_standings(layout, table) if body.seats else layout).draw(language)
        users: set[int] = set()

        def mentioned(player: int) -> str:
            users.add(user_id := table.members[player].user_id)
            return mention(user_id)

        text = with_names(language.render(body), mentioned)
        if moment := announcement.moment:
            text += f" {date_and_time(moment)} ({relative(moment)})"
        return ping(text, users, buttons, language)


def _with_standings(result: SeatLayout, table: TableState) -> SeatLayout:
    """They share the result's message, which is the last that a tournament posts."""
    if not table.standings:
        return result
    most = _MOST_LEADERS if len(result.screen.seats) < _CROWDED else 3
    text = joined("\n", msg("**League standings**"), standings_text(table.standings, most))
    custom_id = custom_ids.join(custom_ids.LEAGUE, "standings", table.league_id)
    return replace(result, answer=text, menu=[Button(msg_for("button", "Standings"), custom_id)])
