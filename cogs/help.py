"""/help"""

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.interactions.reply import Reply
from cogs.render.components import panel
from engine.games.guild_settings import DAILY_CHIPS
from engine.games.registry import GAMES

_COMMANDS = [
    "### Croupier",
    """\
**/blackjack** and **/poker** deal at once. Add `rules:` or `game:` to pick a game below.
`bet:` and `buyin:` play for chips. `seats:` opens a table for others, `opponent:` or `dealer:` \
invites one member, and `computers:` fills a Hold'em table.
-# You have one game in each channel, and either command brings it back. If your clock runs out, \
you stand, check or fold.""",
    f"""\
**/compare** judges two poker hands.
**/daily** gives {DAILY_CHIPS} free chips.
**/chips** shows your wallet.
**/stats** shows your record.
**/leaderboard** ranks this server.
**/history** retells your rounds.
**/verify** checks a deal against its 🔒 code.
**/privacy** downloads or deletes your data, or starts a break from betting.
**/settings** sets a server's house rules.""",
    """\
At a table, **Hint** asks the coach, and **Shuffle** shuffles the cards not yet dealt. **Cut** \
mixes a phrase of yours into the next deck, so that its order is not the bot's choice alone.
-# Chips cannot be bought or cashed out.""",
]

_RANKINGS = """\
**Rankings**
`standard`: the usual order, with kickers.
`category`: only the category counts, so any pair ties any pair.
`interview`: only flush, three of a kind, pair and high card count."""


class Help(Cog):
    @app_commands.command(description="The commands, and the rules of each game")
    @guarded()
    async def help(self, reply: Reply) -> None:
        rules = [f"**{game.title}**\n{game.summary}" for game in GAMES.values()]
        await reply.privately(panel(_COMMANDS, *rules, _RANKINGS))
