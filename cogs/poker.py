"""/poker"""

import discord
from discord import app_commands

from cogs.app.cog import guarded
from cogs.game_command import RANKING_CHOICES, GameCog, game_choices, invited, require_server
from cogs.interactions.reply import Reply
from engine.games.game import GUEST, Options


class Poker(GameCog):
    @app_commands.command(description="Play poker, or bring back your game in this channel")
    @app_commands.describe(
        game="Which poker to play; /help explains each",
        computers="Hold'em: deal at once against this many computer players, for practice",
        buyin="Hold'em: chips that each player brings, 200 or more. Leave out to practise",
        opponent="Showdown: a member to challenge",
        ranking="Showdown: how hands are ranked; category unless you choose",
    )
    @app_commands.choices(game=game_choices("poker"), ranking=RANKING_CHOICES)
    @guarded(public=True)
    async def poker(
        self,
        reply: Reply,
        game: str | None = None,
        computers: app_commands.Range[int, 1, 7] | None = None,
        buyin: str | None = None,
        opponent: discord.Member | discord.User | None = None,
        ranking: str | None = None,
    ) -> None:
        guest = invited(reply, "opponent", opponent)
        if computers is None and (game == "holdem" or (game is None and buyin is not None)):
            require_server(reply, 'Without the option "computers", Hold\'em')
        options = Options(
            computers=computers, buyin=buyin, ranking=ranking, opponent=GUEST if guest else None
        )
        await self.start_game(reply, "poker", game, options, guest)
