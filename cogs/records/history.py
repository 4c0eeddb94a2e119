"""/history and /verify"""

from functools import partial

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.records.hand_histories import send_hand_history
from cogs.records.proofs import round_title, send_proof
from cogs.records.round_lists import AboveEarlierRounds, BiggestPots
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import relative
from cogs.render.screen_layout import ScreenLayout
from engine.games.common import REVIEWS_OFF, practice_note, practice_title
from engine.games.poker.betting.story import streets
from engine.games.poker.table.view import HandView
from engine.games.results import TONES
from engine.games.screen import Screen
from engine.store import guild_settings, history
from engine.tables import past_rounds
from engine.tables.biggest_pots import ROUNDS_SEARCHED, biggest
from engine.tables.past_rounds import HistoryPage, PastRound
from engine.text.errors import Refused
from engine.text.messages import Text, Verbatim, bold, joined, msg, msg_for, plural

_link = partial(custom_ids.join, custom_ids.HISTORY)
_OPEN = partial(_link, "open")
_NO_ROUNDS = msg("You have no finished rounds here yet. /blackjack or /poker starts one.")
_DAMAGED = msg("The record of that round is damaged, and cannot be shown.")


class History(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[custom_ids.HISTORY] = self._click

    @app_commands.command(
        description=localized(msg("Your latest round, the earlier ones, and your biggest pots"))
    )
    @guarded()
    async def history(self, reply: Reply) -> None:
        await reply.privately(await self._page(reply))

    @app_commands.command(
        description=localized(msg("Check that a deal was fair, and get its proof"))
    )
    @describe(round=msg("The round's number in /history; your last unless you choose"))
    @guarded()
    async def verify(self, reply: Reply, round: app_commands.Range[int, 1] | None = None) -> None:
        played = await (self._latest(reply) if round is None else self._find(reply, round))
        await send_proof(reply, played, self.bot.faces.text)

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        if len(arguments) != 2:
            raise custom_ids.UnknownButton
        action, number = arguments[0], custom_ids.number(arguments[1])
        if action == "page":
            await reply.update(await self._page(reply, back=number))
        elif action == "biggest":
            await reply.update(await self._biggest(reply, number))
        elif action == "open":
            played = await self._find(reply, number)
            await reply.update(await self._page(reply, round_id=played.id))
        else:
            await self._send(reply, action, await self._find(reply, number))

    async def _send(self, reply: Reply, action: str, played: PastRound) -> None:
        result = played.result
        if action == "round":
            await reply.privately(await self._page(reply, round_id=played.id))
        elif action == "verify":
            await send_proof(reply, played, self.bot.faces.text)
        elif action == "phh" and (attachment := result.view.attachment(result.player)):
            await send_hand_history(reply, attachment)
        elif action == "review" and (review := played.review):
            if not await self._hints_are_on(played):
                raise Refused(REVIEWS_OFF)
            await reply.privately(await self.advice(reply, review))
        else:
            raise custom_ids.UnknownButton

    async def _page(self, reply: Reply, *, back: int = 0, round_id: int | None = None) -> Layout:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        page = await self.bot.store.read(
            lambda db: past_rounds.page(db, guild_id, user_id, back, round_id)
        )
        if not page.count:
            raise Refused(_NO_ROUNDS)
        back = page.back
        buttons = [
            Button(msg_for("button", "Newer"), _link("page", back - 1), disabled=back == 0),
            Button(msg_for("button", "Older"), _link("page", back + 1), disabled=page.is_oldest),
        ]
        latest = (
            await self._in_full(reply, page, page.played, buttons)
            if page.played
            else panel(_DAMAGED, buttons=buttons)
        )
        biggest = Button(msg_for("button", "Biggest pots"), _link("biggest", back))
        return AboveEarlierRounds(latest, page.earlier, self.bot.faces.text, _OPEN, biggest)

    async def _biggest(self, reply: Reply, back: int) -> Layout:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        rows = await self.bot.store.read(
            lambda db: history.latest(db, guild_id, user_id, ROUNDS_SEARCHED)
        )
        games = await self.bot.coach.run(user_id, lambda: biggest(rows))
        to_page = Button(msg_for("button", "Back"), _link("page", back))
        return BiggestPots(games, len(rows) < ROUNDS_SEARCHED, self.bot.faces.text, _OPEN, to_page)

    async def _in_full(
        self, reply: Reply, page: HistoryPage, played: PastRound, buttons: list[Button]
    ) -> Layout:
        result, title = played.result, round_title(played)
        kept = plural(
            "kept for {count} day, without other players' names",
            "kept for {count} days, without other players' names",
            self.bot.settings.history_days,
        )
        place = msg("{number} of {rounds}", number=page.back + 1, rounds=page.count)
        status = result.view.verdict(result.player)
        if result.net is not None and not played.staked:
            title, status = practice_title(title), joined(" ", status, practice_note(result.net))
        hand, story = None, result.view.story()
        if isinstance(view := result.view, HandView):
            hand, story = msg("Hand {number}", number=view.number), _by_street(view)
        screen = Screen(
            title=title,
            rule=joined(" · ", hand, Verbatim(relative(played.at)), place, kept),
            rows=result.view.rows(),
            story=story,
            status=status,
            tone=TONES[result.outcome],
        )
        if played.expects_proof:
            buttons.append(Button(msg_for("button", "Verify"), _link("verify", played.id)))
        if played.review and await self._hints_are_on(played):
            buttons.append(Button(msg_for("button", "Review"), _link("review", played.id), line=1))
        if result.view.attachment(result.player):
            buttons.append(
                Button(msg_for("button", "Hand history"), _link("phh", played.id), line=1)
            )
        return ScreenLayout(screen, {result.player: reply.member}, self.bot.faces.text, buttons)

    async def _latest(self, reply: Reply) -> PastRound:
        guild_id, user_id, read = reply.place.guild_id, reply.member.user_id, self.bot.store.read
        if rounds := await read(lambda db: past_rounds.recent(db, guild_id, user_id, 1)):
            return rounds[0]
        count = await read(lambda db: history.count(db, guild_id, user_id))
        raise Refused(_DAMAGED if count else _NO_ROUNDS)

    async def _find(self, reply: Reply, round_id: int) -> PastRound:
        user_id = reply.member.user_id
        played = await self.bot.store.read(lambda db: past_rounds.find(db, user_id, round_id))
        if played is None:
            raise Refused(
                plural(
                    "You have no round {number}. /history shows your rounds' numbers, "
                    "for {count} day.",
                    "You have no round {number}. /history shows your rounds' numbers, "
                    "for {count} days.",
                    self.bot.settings.history_days,
                    number=str(round_id),
                )
            )
        return played

    async def _hints_are_on(self, played: PastRound) -> bool:
        return (
            await self.bot.store.read(lambda db: guild_settings.load(db, played.guild_id))
        ).hints


def _by_street(view: HandView) -> tuple[Text, ...]:
    """A line for each move would be three screens tall. The rows say who showed what."""
    told = streets(view.hand, view.names, view.hand.moves)
    return tuple(joined(" ", bold(street), *moves) for street, moves in told)
