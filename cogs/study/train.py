"""/train"""

from functools import partial

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import heading, small
from cogs.study.spot_sheet import answered, asked
from engine.coach.drills.screens import KIND_NAMES
from engine.coach.figures import chance
from engine.games.screen import Style
from engine.store import drills
from engine.store.drills import ALL, Record
from engine.tables import training
from engine.tables.training import Drill
from engine.text.messages import Text, bold, joined, markup, msg, msg_for

# Takes the kind that is being drilled, and then "deal", "record", or a deal and a move.
_ROUTE = "train"
_NAMES: dict[str, Text] = {ALL: msg_for("a kind of drill", "A mix")}
_NAMES |= KIND_NAMES.items()
_STALE = msg("That spot was over, so your press did not count.")


class Train(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._click

    @app_commands.command(
        description=localized(msg("Practise blackjack and Hold'em, one decision at a time"))
    )
    @describe(kind=msg("What to practise; a mix unless you choose"))
    @app_commands.choices(kind=choices(_NAMES))
    @guarded()
    async def train(self, reply: Reply, kind: str = ALL) -> None:
        await reply.privately(await self._deal(reply, kind))

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        match arguments:
            case [kind, "deal"] if kind in _NAMES:
                layout = await self._deal(reply, kind)
            case [kind, "record"] if kind in _NAMES:
                load = partial(drills.records, user_id=reply.member.user_id)
                layout = _record_sheet(await self.bot.store.read(load), kind)
            case [kind, deal_id, move] if kind in _NAMES:
                layout = await self._answer(reply, kind, custom_ids.number(deal_id), move)
            case _:
                raise custom_ids.UnknownButton
        await reply.update(layout)

    async def _deal(self, reply: Reply, kind: str, note: Text | None = None) -> Layout:
        user_id, deal_id = reply.member.user_id, reply.interaction.id
        drill = await self.write(
            reply, lambda db, now: training.deal(db, user_id, kind, deal_id, now)
        )
        custom_id = partial(custom_ids.join, _ROUTE, kind, drill.dealt.deal_id)
        return asked(drill.spot, _title(drill), self.bot.faces.text, custom_id, note)

    async def _answer(self, reply: Reply, kind: str, deal_id: int, move: str) -> Layout:
        user_id = reply.member.user_id
        drill = await self.write(
            reply, lambda db, now: training.answer(db, user_id, deal_id, move, now)
        )
        if drill is None:
            return await self._deal(reply, kind, _STALE)
        assert drill.dealt.move
        buttons = [
            Button(msg_for("button", "Next"), _id(kind, "deal"), Style.PRIMARY),
            Button(msg_for("button", "My record"), _id(kind, "record")),
        ]
        score = small(joined(" · ", _NAMES[drill.kind], _accuracy(drill.records[drill.kind])))
        card = self.bot.faces.text
        return answered(drill.spot, drill.dealt.move, _title(drill), card, buttons, score)


def _id(kind: str, action: str) -> str:
    return custom_ids.join(_ROUTE, kind, action)


def _title(drill: Drill) -> Text:
    streak = drill.records.get(ALL, Record()).streak
    in_a_row = msg("🔥 {streak} in a row", streak=streak) if streak > 1 else None
    return joined(" · ", _NAMES[drill.kind], in_a_row)


def _accuracy(record: Record) -> Text:
    return msg(
        "{correct} of {answered} right ({share})",
        correct=record.correct,
        answered=record.answered,
        share=chance(record.correct / record.answered, 0),
    )


def _record_sheet(records: dict[str, Record], chosen: str) -> Layout:
    def lines(name: Text, record: Record | None) -> Text:
        if record is None:
            return joined("\n", bold(name), small(msg("Not tried yet")))
        streaks = msg("Streak {now}, best {best}", now=record.streak, best=record.best_streak)
        return joined("\n", markup("**{}** · {}", name, _accuracy(record)), small(streaks))

    buttons = [
        Button(name, _id(kind, "deal"), Style.PRIMARY if kind == chosen else Style.PLAIN, at // 2)
        for at, (kind, name) in enumerate(_NAMES.items())
    ]
    return panel(
        joined("\n", heading(msg("Your training")), lines(msg("In all"), records.get(ALL))),
        joined("\n", *(lines(name, records.get(kind)) for kind, name in KIND_NAMES.items())),
        msg("Choose what to practise. A mix brings back the kinds that you get wrong."),
        buttons=buttons,
    )
