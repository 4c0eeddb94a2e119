"""/poker"""

import discord
from discord import app_commands

from cogs.app.cog import guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions.reply import Reply
from cogs.play.game_command import RANKING_CHOICES, GameCog, game_choices, invited
from engine.games.game import GUEST, Options
from engine.games.guild_settings import LONGEST_TURN, SHORTEST_TURN
from engine.games.poker.cash.options import BLINDS_EXAMPLE
from engine.games.poker.computers.play import LEVELS
from engine.games.poker.table.seats import MOST_COMPUTERS
from engine.text.messages import msg


class Poker(GameCog):
    @app_commands.command(
        description=localized(msg("Play poker, or bring back your game in this channel"))
    )
    @describe(
        game=msg("Which poker to play; /help explains each"),
        computers=msg(
            "Hold'em, Omaha: deal at once against this many computer players, for practice"
        ),
        level=msg("Hold'em, Omaha: how well the computers play; Normal unless you choose"),
        buyin=msg(
            "Hold'em, Omaha: chips that each player brings, 200 or more. Leave out to practise"
        ),
        blinds=msg(
            "Hold'em, Omaha: such as {examples}. Without it, a hundredth of the buy-in",
            examples=BLINDS_EXAMPLE,
        ),
        clock=msg("Hold'em, Omaha: seconds for each turn, if not the server's"),
        opponent=msg("Showdown: a member to challenge"),
        ranking=msg("Showdown: how hands are ranked; category unless you choose"),
    )
    @app_commands.choices(
        game=game_choices("poker"), ranking=RANKING_CHOICES, level=choices(dict(LEVELS.items()))
    )
    @guarded(public=True)
    async def poker(
        self,
        reply: Reply,
        game: str | None = None,
        computers: app_commands.Range[int, 1, MOST_COMPUTERS] | None = None,
        buyin: str | None = None,
        opponent: discord.Member | discord.User | None = None,
        ranking: str | None = None,
        blinds: str | None = None,
        clock: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
        level: str | None = None,
    ) -> None:
        guest = invited(reply, "opponent", opponent)
        options = Options(
            computers=computers,
            level=level,
            buyin=buyin,
            blinds=blinds,
            clock=clock,
            ranking=ranking,
            opponent=GUEST if guest else None,
        )
        await self.start_game(reply, "poker", game, options, guest)
