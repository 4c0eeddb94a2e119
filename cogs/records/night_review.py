"""Review my night: the decisions that cost a member most at one table, which may have closed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cogs.app.client import Croupier
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import heading, small, with_faces
from engine.games.common import REVIEWS_OFF
from engine.games.poker.table.choices import NO_HAND_YET
from engine.games.poker.table.question import PokerReview
from engine.store import guild_settings, history
from engine.store.member_rows import Row
from engine.store.members import NO_GUILD
from engine.text.errors import Refused
from engine.text.messages import Text, Verbatim, msg, msg_for

if TYPE_CHECKING:
    from engine.coach.poker.night_review import NightReview

_MOST_HANDS = 2_000
_TITLE = heading(msg("Your night, reviewed"))
_WORKING = msg("I am going through your hands. The review will appear here.")


async def send_night_review(reply: Reply, bot: Croupier, table_id: int) -> None:
    guild_id, user_id = reply.interaction.guild_id or NO_GUILD, reply.member.user_id
    if not (await bot.store.read(lambda db: guild_settings.load(db, guild_id))).hints:
        raise Refused(REVIEWS_OFF)

    async def read(most: int) -> list[Row]:
        return await bot.store.read(
            lambda db: history.at_table(db, guild_id, user_id, table_id, most)
        )

    if not await read(1):
        raise Refused(NO_HAND_YET)
    with bot.coach.reserve(user_id):
        await reply.private_copy(panel(_TITLE, _WORKING))
        async with bot.coach.long_job:
            rows = await read(_MOST_HANDS)
            night = await bot.coach.run_step(_new_review)
            await bot.coach.run_steps(night.steps(_hands(rows)))
    await reply.private_copy(_layout(night, reply, bot, is_cut=len(rows) == _MOST_HANDS))


def _new_review() -> "NightReview":
    from engine.coach.poker.night_review import NightReview  # it loads NumPy

    return NightReview()


def _hands(rows: list[Row]) -> Iterator[tuple[int, PokerReview]]:
    """Each is decoded only when it is reached."""
    for row in reversed(rows):
        for saved in history.from_rows([row]):
            result = saved.saved.result
            if isinstance(review := result.view.review(result.player), PokerReview):
                yield saved.id, review


def _layout(night: "NightReview", reply: Reply, bot: Croupier, *, is_cut: bool) -> Layout:
    entries: list[Text] = [
        Verbatim(with_faces(reply.language.render(mistake.text), bot.faces.text))
        for mistake in night.costliest
    ]
    numbers = {mistake.round_id: mistake.review.number for mistake in night.costliest}
    label = msg_for("button", "Hand {number}")
    buttons = [
        Button(
            label.fill(number=number),
            custom_ids.join(custom_ids.HISTORY, "round", round_id),
            line=at // 2,
        )
        for at, (round_id, number) in enumerate(numbers.items())
    ]
    cut = small(msg("Only your latest hands were reviewed.")) if is_cut else None
    footer = night.small_print and small(night.small_print)
    return panel(_TITLE, night.summary, *entries, cut, buttons=buttons, footer=footer)
