"""/compare"""

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.game_command import RANKING_CHOICES
from cogs.interactions.reply import Reply
from cogs.render.layout import screen_layout
from engine.games.poker.compare import compare
from engine.games.poker.deal_reader import read_hands
from engine.games.poker.ranking import describe
from engine.games.screen import Row, Screen


class Compare(Cog):
    @app_commands.command(description="Judge two five-card poker hands")
    @app_commands.describe(
        black="Five cards, such as 2H 3D 5S 9C KD",
        white="Five cards, such as 2C 3H 4S 8C AH",
        ranking="How hands are ranked; standard unless you choose",
    )
    @app_commands.choices(ranking=RANKING_CHOICES)
    @guarded(public=True)
    async def compare(
        self, reply: Reply, black: str, white: str, ranking: str = "standard"
    ) -> None:
        hands = dict(zip(("Black", "White"), read_hands(black, white), strict=True))
        line, note = compare(hands["Black"], hands["White"], ranking)
        screen = Screen(
            title="Compare",
            rule=f"Ranking: {ranking}",
            rows=tuple(Row(side, hand, describe(hand, ranking)) for side, hand in hands.items()),
            story=(note,) if note else (),
            status=f"**{line}**",
        )
        await reply.post(screen_layout(screen, {}, self.bot.faces.text))
