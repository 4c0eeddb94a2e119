"""/history and /verify"""

from functools import partial

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.records.hand_histories import send_hand_history
from cogs.records.proofs import round_title, send_proof
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import relative
from cogs.render.screen_layout import ScreenLayout
from engine.games.common import REVIEWS_OFF, practice_note, practice_title
from engine.games.results import TONES
from engine.games.screen import Screen
from engine.store import guild_settings, history
from engine.tables import past_rounds
from engine.tables.past_rounds import PastRound
from engine.text.errors import Refused
from engine.text.messages import Verbatim, joined, msg, msg_for, plural

_ROUTE = "history"  # takes "page" and how many rounds back, or an action and a round's id
_NO_ROUNDS = msg("You have no finished rounds here yet. /blackjack or /poker starts one.")
_DAMAGED = msg("The record of that round is damaged, and cannot be shown.")


class History(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._click

    @app_commands.command(description=localized(msg("Page through your recent rounds")))
    @guarded()
    async def history(self, reply: Reply) -> None:
        await reply.privately(await self._page(reply, 0))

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
            await reply.update(await self._page(reply, number))
            return
        played = await self._find(reply, number)
        result = played.result
        if action == "verify":
            await send_proof(reply, played, self.bot.faces.text)
        elif action == "phh" and (attachment := result.view.attachment(result.player)):
            await send_hand_history(reply, attachment)
        elif action == "review" and (review := played.review):
            if not await self._hints_are_on(played):
                raise Refused(REVIEWS_OFF)
            await reply.privately(await self.advice(reply, review))
        else:
            raise custom_ids.UnknownButton

    async def _page(self, reply: Reply, back: int) -> Layout:
        count = await self._count(reply)
        back = max(0, min(back, count - 1))
        link = partial(custom_ids.join, _ROUTE)
        buttons = [
            Button(msg_for("button", "Newer"), link("page", back - 1), disabled=back == 0),
            Button(msg_for("button", "Older"), link("page", back + 1), disabled=back == count - 1),
        ]
        if not (played := await self._recent(reply, back)):
            return panel(_DAMAGED, buttons=buttons)
        result, title = played.result, round_title(played)
        kept = plural(
            "kept for {count} day, without other players' names",
            "kept for {count} days, without other players' names",
            self.bot.settings.history_days,
        )
        place = msg("{number} of {rounds}", number=back + 1, rounds=count)
        status = result.view.verdict(result.player)
        if result.net is not None and not played.staked:
            title, status = practice_title(title), joined(" ", status, practice_note(result.net))
        screen = Screen(
            title=title,
            rule=joined(" · ", Verbatim(relative(played.at)), place, kept),
            rows=result.view.rows(),
            story=result.view.story(),
            status=status,
            tone=TONES[result.outcome],
        )
        if played.expects_proof:
            buttons.append(Button(msg_for("button", "Verify"), link("verify", played.id)))
        if played.review and await self._hints_are_on(played):
            buttons.append(Button(msg_for("button", "Review"), link("review", played.id), line=1))
        if result.view.attachment(result.player):
            buttons.append(
                Button(msg_for("button", "Hand history"), link("phh", played.id), line=1)
            )
        return ScreenLayout(screen, {result.player: reply.member}, self.bot.faces.text, buttons)

    async def _count(self, reply: Reply) -> int:
        """Refuses a member who has no rounds."""
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        if count := await self.bot.store.read(lambda db: history.count(db, guild_id, user_id)):
            return count
        raise Refused(_NO_ROUNDS)

    async def _latest(self, reply: Reply) -> PastRound:
        if played := await self._recent(reply, 0):
            return played
        await self._count(reply)
        raise Refused(_DAMAGED)

    async def _recent(self, reply: Reply, back: int) -> PastRound | None:
        """None if there is no such round, or it is damaged."""
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        rounds = await self.bot.store.read(
            lambda db: past_rounds.recent(db, guild_id, user_id, 1, back)
        )
        return rounds[0] if rounds else None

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
