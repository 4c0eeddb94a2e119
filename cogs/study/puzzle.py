"""/puzzle"""

from functools import partial

from discord import app_commands

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED
from cogs.app.cog import Cog, guarded
from cogs.app.translator import localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import heading, relative, small
from cogs.render.names import member_name
from cogs.study.spot_sheet import answered, asked
from engine.coach.drills.screens import move_name
from engine.coach.figures import chance
from engine.games.screen import Style
from engine.store.members import Member
from engine.store.server_calendar import date_of
from engine.tables import daily_puzzle
from engine.tables.daily_puzzle import Today
from engine.tables.server_settings import allows_games
from engine.text.messages import Text, bold, joined, markup, msg, msg_for, plural

_ROUTE = "puzzle"  # takes "open", or a day and then "share" or a move
_BAR_LENGTH = 6


class Puzzle(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._click

    @app_commands.command(description=localized(msg("Try the Hold'em spot of the day")))
    @guarded()
    async def puzzle(self, reply: Reply) -> None:
        await self._open(reply)

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        match arguments:
            case ["open"]:
                await self._open(reply)
            case [day, "share"]:
                await self._share(reply, custom_ids.number(day))
            case [day, move]:
                await self._answer(reply, custom_ids.number(day), move)
            case _:
                raise custom_ids.UnknownButton

    async def _open(self, reply: Reply) -> None:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        today = await self.bot.store.read(
            lambda db: daily_puzzle.today(db, guild_id, user_id, now())
        )
        await reply.privately(self._sheet(reply, today))

    async def _answer(self, reply: Reply, day: int, move: str) -> None:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        today = await self.write(
            reply, lambda db, now: daily_puzzle.answer(db, guild_id, user_id, day, move, now)
        )
        late = msg("That puzzle ended at midnight, so your press did not count. This is today's.")
        await reply.update(self._sheet(reply, today, late if day != today.day else None))

    async def _share(self, reply: Reply, day: int) -> None:
        place, user_id = reply.place, reply.member.user_id
        made = await self.write(reply, lambda db, _: daily_puzzle.share(db, place, user_id, day))
        try:
            await self.post(reply, _shared(reply.member, day, made.streak))
        except UNDELIVERED:
            await self.write(reply, lambda db, _: daily_puzzle.unshare(db, user_id, day))
            raise

    def _sheet(self, reply: Reply, today: Today, note: Text | None = None) -> Layout:
        title, card = _title(today.day), self.bot.faces.text
        custom_id = partial(custom_ids.join, _ROUTE, today.day)
        if today.answer is None:
            return asked(today.spot, title, card, custom_id, note, msg("You get one try."))
        share = Button(msg_for("button", "Share"), custom_id("share"), Style.PRIMARY)
        totals = msg(
            "Solved {correct} of {answered} · best streak {best}",
            correct=today.totals.correct,
            answered=today.totals.answered,
            best=today.totals.best_streak,
        )
        record = joined(
            "\n",
            _streak(today.answer.streak),
            small(totals),
            small(msg("The next puzzle comes {when}.", when=relative(today.ends_at))),
            note and small(note),
        )
        buttons = [share] * (allows_games(today.settings, reply.place) and reply.may_be_public)
        return answered(today.spot, today.answer.move, title, card, buttons, _tally(today), record)


def _title(day: int) -> Text:
    """A Discord timestamp would show some readers another date than the server's."""
    return msg("Puzzle · {date}", date=date_of(day).isoformat())


def _streak(days: int) -> Text:
    if not days:
        return msg("A new streak can start tomorrow.")
    return plural("🔥 **Streak: {count} day**", "🔥 **Streak: {count} days**", days)


def _tally(today: Today) -> Text | None:
    if not (total := sum(today.tally.values())):
        return None

    def line(move: str) -> Text:
        share, spot = today.tally.get(move, 0) / total, today.spot
        filled, name = round(share * _BAR_LENGTH), move_name(spot, move)
        bar = "█" * filled + "░" * (_BAR_LENGTH - filled)
        return markup(f"`{bar}` {{}} {{}}", chance(share, 0), name)

    lead = plural(
        "{count} answer given in this server:", "{count} answers given in this server:", total
    )
    return joined("\n", bold(lead), *map(line, today.spot.costs))


def _shared(member: Member, day: int, streak: int) -> Layout:
    """It names no card and no move."""
    result = msg("✅ {name} solved it.") if streak else msg("❌ {name} missed this one.")
    lines = [heading(_title(day)), result.fill(name=member_name(member))]
    return panel(
        joined("\n", *lines, _streak(streak) if streak else None),
        buttons=[
            Button(
                msg_for("button", "Try today's puzzle"),
                custom_ids.join(_ROUTE, "open"),
                Style.PRIMARY,
            )
        ],
    )
