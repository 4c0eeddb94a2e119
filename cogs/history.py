"""/history and /verify"""

from functools import partial

from discord import app_commands, ui

from cogs.app.cog import Cog, guarded
from cogs.attachments import send_hand_history, send_proof
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button
from cogs.render.layout import screen_layout
from cogs.render.markdown import relative
from engine.games.game import TONES
from engine.games.registry import GAMES
from engine.games.screen import Screen
from engine.store import guild_settings, history
from engine.store.history import PastRound
from engine.text.errors import Refused

_ROUTE = "history"  # "page" and how many rounds back, or an action and a round
_NO_ROUNDS = "You have no finished rounds here yet. /blackjack or /poker starts one."


class History(Cog):
    async def cog_load(self) -> None:
        self.bot.routes[_ROUTE] = self._click

    @app_commands.command(description="Page through your recent rounds")
    @guarded()
    async def history(self, reply: Reply) -> None:
        await reply.privately(await self._page(reply, 0))

    @app_commands.command(description="Check that a deal was fair, and get its proof")
    @app_commands.describe(round="The round's number in /history; your last unless you choose")
    @guarded()
    async def verify(self, reply: Reply, round: app_commands.Range[int, 1] | None = None) -> None:
        played = await (self._recent(reply, 0) if round is None else self._find(reply, round))
        await send_proof(reply, played)

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        if len(arguments) != 2:
            raise custom_ids.UnknownButton
        action, number = arguments[0], custom_ids.number(arguments[1])
        if action == "page":
            await reply.update(await self._page(reply, number))
            return
        played = await self._find(reply, number)
        if action == "verify":
            await send_proof(reply, played)
        elif action == "phh" and played.result.attachment:
            await send_hand_history(reply, played.result.attachment)
        elif action == "review" and played.result.review:
            if not await self._hints_are_on(played):
                raise Refused("Hints and reviews are turned off in this server.")
            await self.advise(reply, played.result.review)
        else:
            raise custom_ids.UnknownButton

    async def _page(self, reply: Reply, back: int) -> ui.LayoutView:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        count = await self.bot.store.read(lambda db: history.count(db, guild_id, user_id))
        back = max(0, min(back, count - 1))
        played = await self._recent(reply, back)
        result = played.result
        practice = " (practice)" if result.net is not None and not played.staked else ""
        screen = Screen(
            title=f"Round {played.id} · {GAMES[played.game].title}{practice}",
            rule=f"{relative(played.at)} · {back + 1:,} of {count:,} · "
            f"kept for {self.bot.settings.history_days} days, without other players' names",
            rows=result.rows,
            story=result.moves,
            status=result.verdict,
            tone=TONES[result.outcome],
        )
        link = partial(custom_ids.join, _ROUTE)
        buttons = [
            Button("Newer", link("page", back - 1), disabled=back == 0),
            Button("Older", link("page", back + 1), disabled=back == count - 1),
        ]
        if played.proofs or played.sealed:
            buttons.append(Button("Verify", link("verify", played.id), line=1))
        if result.review and await self._hints_are_on(played):
            buttons.append(Button("Review", link("review", played.id), line=1))
        if result.attachment:
            buttons.append(Button("Hand history", link("phh", played.id), line=1))
        return screen_layout(screen, {result.player: reply.member}, self.bot.faces.text, buttons)

    async def _recent(self, reply: Reply, back: int) -> PastRound:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        rounds = await self.bot.store.read(
            lambda db: history.recent(db, guild_id, user_id, 1, back)
        )
        if not rounds:
            raise Refused(_NO_ROUNDS)
        return rounds[0]

    async def _find(self, reply: Reply, round_id: int) -> PastRound:
        user_id = reply.member.user_id
        played = await self.bot.store.read(lambda db: history.find(db, user_id, round_id))
        if played is None:
            raise Refused(
                f"You have no round {round_id}. /history shows your rounds' numbers, "
                f"for {self.bot.settings.history_days} days."
            )
        return played

    async def _hints_are_on(self, played: PastRound) -> bool:
        return (
            await self.bot.store.read(lambda db: guild_settings.load(db, played.guild_id))
        ).hints
