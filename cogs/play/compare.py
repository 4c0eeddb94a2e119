"""/compare"""

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions.reply import Reply
from cogs.play.game_command import RANKING_CHOICES
from cogs.render.screen_layout import ScreenLayout
from engine.games.poker import hand_names
from engine.games.poker.compare import compare
from engine.games.poker.deal_reader import SIDE_NAMES, read_hands
from engine.games.screen import Row, Screen
from engine.text.messages import Verbatim, bold, msg, typed


class Compare(Cog):
    @app_commands.command(description=localized(msg("Judge two five-card poker hands")))
    @describe(
        black=msg("Five cards, such as {cards}", cards=typed("2H 3D 5S 9C KD")),
        white=msg("Five cards, such as {cards}", cards=typed("2C 3H 4S 8C AH")),
        ranking=msg("How hands are ranked; standard unless you choose"),
    )
    @app_commands.choices(ranking=RANKING_CHOICES)
    @guarded(public="in game channels")
    async def compare(
        self, reply: Reply, black: str, white: str, ranking: str = "standard"
    ) -> None:
        hands = read_hands(black, white)
        line, note = compare(*hands, ranking)
        sides = zip(SIDE_NAMES.values(), hands, strict=True)
        screen = Screen(
            title=msg("Compare"),
            rule=msg("Ranking: {ranking}", ranking=hand_names.RANKING_NAMES[ranking]),
            rows=tuple(Row(side, hand, hand_names.describe(hand, ranking)) for side, hand in sides),
            story=(note,) if note else (),
            status=bold(Verbatim(line)),
        )
        await self.post(reply, ScreenLayout(screen, {}, self.bot.faces.text))
