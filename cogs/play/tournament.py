"""/tournament"""

from discord import app_commands

from cogs.app.cog import guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions.posting_permissions import cannot_post
from cogs.interactions.reply import Reply
from cogs.play.game_command import GameCog
from cogs.render.names import tidy_name
from engine.games.game import Options
from engine.games.poker.table.seats import MOST_COMPUTERS
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.options import LONGEST_NAME, MOST_LATE_LEVELS, USUAL_STACK
from engine.games.poker.variant import VARIANTS
from engine.text.messages import msg
from engine.text.times import START_EXAMPLES

GAME_CHOICES = choices({name: variant.short_title for name, variant in VARIANTS.items()})
SPEED_CHOICES = choices({name: speed.title for name, speed in SPEEDS.items()})
# A league takes these too.
OPTION_TEXTS = {
    "game": msg("Which poker to play; Hold'em unless you choose"),
    "buyin": msg("Chips that each entry adds to the prizes. Leave out to practise"),
    "speed": msg("For eight players: turbo about 20 minutes, normal 45 (the default), slow 90"),
    "stack": msg(
        "Tournament chips that each player starts with; {chips} unless you choose",
        chips=USUAL_STACK,
    ),
    "late": msg("Keep entry and re-entry open for this many levels"),
    "computers": msg("Computer players to enter, for practice"),
    "name": msg("What to call it"),
}
_NOT_SCHEDULED = msg("I could not announce the start here, so nothing was scheduled.")


class Tournaments(GameCog):
    @app_commands.command(description=localized(msg("Host a poker tournament for 2 to 64 players")))
    @describe(
        **OPTION_TEXTS,
        starts=msg(
            "Such as {examples}, in the server's time zone. Without it, you press Start",
            examples=START_EXAMPLES,
        ),
    )
    @app_commands.choices(game=GAME_CHOICES, speed=SPEED_CHOICES)
    @guarded(public=True, in_dms=False)
    async def tournament(
        self,
        reply: Reply,
        buyin: str | None = None,
        game: str | None = None,
        speed: str | None = None,
        stack: str | None = None,
        starts: str | None = None,
        late: app_commands.Range[int, 0, MOST_LATE_LEVELS] | None = None,
        computers: app_commands.Range[int, 1, MOST_COMPUTERS] | None = None,
        name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    ) -> None:
        if starts is not None and not reply.place.bot_can_post:
            raise cannot_post(reply.interaction, _NOT_SCHEDULED)
        options = Options(
            game=game,
            buyin=buyin,
            speed=speed,
            stack=stack,
            starts=starts,
            late=late,
            computers=computers,
            name=name and tidy_name(name),
        )
        await self.start_game(reply, "tournament", None, options, None)
