"""/help"""

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import localized
from cogs.interactions.reply import Reply
from cogs.render.components import panel
from cogs.render.markdown import heading, small
from engine.games.guild_settings import DAILY_CHIPS
from engine.games.registry import GAMES
from engine.text.messages import Verbatim, bold, joined, msg, plural

_GAME_COMMANDS = joined(
    "\n",
    msg(
        "**/blackjack** and **/poker** deal at once. Add `rules:` or `game:` to pick a game below."
    ),
    msg(
        "`bet:` and `buyin:` play for chips. `seats:` opens a table for others, `opponent:` or "
        "`dealer:` invites one member, and `computers:` fills a Hold'em table."
    ),
    small(
        msg(
            "You have one game in each channel, and either command brings it back. If your clock "
            "runs out, you stand, check or fold."
        )
    ),
)
_OTHER_COMMANDS = joined(
    "\n",
    msg("**/compare** judges two poker hands."),
    plural(
        "**/daily** gives {count} free chip.", "**/daily** gives {count} free chips.", DAILY_CHIPS
    ),
    msg("**/chips** shows your wallet."),
    msg("**/stats** shows your record."),
    msg("**/leaderboard** ranks this server."),
    msg("**/history** retells your rounds."),
    msg("**/verify** checks a deal against its 🔒 code."),
    msg("**/privacy** downloads or deletes your data, or starts a break from betting."),
    msg("**/settings** sets a server's house rules."),
)
_BUTTONS = joined(
    "\n",
    msg(
        "At a table, **Hint** asks the coach, and **Shuffle** shuffles the cards not yet dealt. "
        "**Cut** mixes a phrase of yours into the next deck, so that its order is not the bot's "
        "choice alone."
    ),
    small(msg("Chips cannot be bought or cashed out.")),
)
_RANKINGS = joined(
    "\n",
    msg("**Rankings**"),
    msg("`standard`: the usual order, with kickers."),
    msg("`category`: only the category counts, so any pair ties any pair."),
    msg("`interview`: only flush, three of a kind, pair and high card count."),
)


class Help(Cog):
    @app_commands.command(description=localized(msg("The commands, and the rules of each game")))
    @guarded()
    async def help(self, reply: Reply) -> None:
        commands = [heading(Verbatim("Croupier")), _GAME_COMMANDS, _OTHER_COMMANDS, _BUTTONS]
        rules = [joined("\n", bold(game.title), game.summary) for game in GAMES.values()]
        await reply.privately(panel(commands, *rules, _RANKINGS))
