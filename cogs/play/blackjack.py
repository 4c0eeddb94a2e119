"""/blackjack"""

import discord
from discord import app_commands

from cogs.app.cog import guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions.reply import Reply
from cogs.play.game_command import GameCog, game_choices, invited, require_others
from engine.games.blackjack.classroom.game import DECKS
from engine.games.game import GUEST, Options
from engine.games.rounds.lobby import MOST_SEATS
from engine.games.stakes import BET_EXAMPLES
from engine.text.messages import msg


class Blackjack(GameCog):
    @app_commands.command(
        description=localized(msg("Play blackjack, or bring back your game in this channel"))
    )
    @describe(
        rules=msg("Which blackjack to play; /help explains each"),
        bet=msg(
            "Casino: chips to bet, such as {examples}. Leave out to practise", examples=BET_EXAMPLES
        ),
        seats=msg("Classroom and Casino: more than one opens a lobby for others to join"),
        deck=msg("Classroom: the fixed classroom order, or a shuffled deck"),
        dealer=msg("Classroom: a member to play the dealer"),
    )
    @app_commands.choices(
        rules=game_choices("blackjack"),
        deck=choices(DECKS),
    )
    @guarded(public=True)
    async def blackjack(
        self,
        reply: Reply,
        rules: str | None = None,
        bet: str | None = None,
        seats: app_commands.Range[int, 1, MOST_SEATS] | None = None,
        deck: str | None = None,
        dealer: discord.Member | discord.User | None = None,
    ) -> None:
        guest = invited(reply, "dealer", dealer)
        if seats is not None and seats > 1:
            require_others(reply, "seats")
        options = Options(bet=bet, seats=seats, deck=deck, dealer=GUEST if guest else None)
        await self.start_game(reply, "blackjack", rules, options, guest)
