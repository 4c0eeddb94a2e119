"""/help"""

from discord import app_commands

from cogs.kit.cog import Cog, served
from cogs.kit.layout import panel
from cogs.kit.reply import Reply
from engine.registry import GAMES
from engine.store.wallets import DAILY_CHIPS

_COMMANDS = f"""\
### Croupier
**/blackjack** and **/poker** deal at once. Add `rules:` or `game:` to pick a game below. \
You have one game in each channel, and either command brings it back.
**/compare** judges two poker hands.
**/daily** gives {DAILY_CHIPS} free chips, and **/chips** shows yours. They cannot be bought \
or cashed out.
**/stats**, **/leaderboard** and **/history** show how you have played.
**/verify** checks that a deal was the one promised by its 🔒 code. Press Cut to mix a phrase of \
your own into the next deal, and Hint to ask the coach.
**/privacy** downloads or deletes your data, or starts a break from betting.
**/settings** is for those who manage the server."""

_RANKINGS = """\
**Rankings**
`standard`: the usual order, with kickers.
`category`: only the category counts, so any pair ties any pair.
`interview`: only flush, three of a kind, pair and high card count."""


class Help(Cog):
    @app_commands.command(description="The commands, and the rules of each game")
    @served()
    async def help(self, reply: Reply) -> None:
        rules = [f"**{game.title}**\n{game.summary}" for game in GAMES.values()]
        await reply.privately(panel(_COMMANDS, *rules, _RANKINGS))
