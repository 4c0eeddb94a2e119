"""What /blackjack and /poker share: options in, a table out."""

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.app.cog import Cog
from cogs.interactions.reply import Reply, member_of
from engine.games.game import Options
from engine.games.poker.ranking import RANKINGS
from engine.games.registry import GAMES
from engine.store.members import NO_GUILD, Member
from engine.tables.open_table import Request, open_table
from engine.text.errors import Refused

RANKING_CHOICES = [app_commands.Choice(name=ranking, value=ranking) for ranking in RANKINGS]
_BROUGHT_BACK = "You already have a game in this channel, so here it is again."


def game_choices(family: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=short_title(game.name), value=game.name)
        for game in GAMES.values()
        if game.family == family
    ]


def short_title(name: str) -> str:
    """A game as its command's option lists it: "Simple", "Hold'em"."""
    game = GAMES[name]
    return game.title.removesuffix(f" {game.family}").split()[-1].capitalize()


def require_server(reply: Reply, option: str) -> None:
    if reply.place.guild_id == NO_GUILD:
        raise Refused(f"{option} needs other people, so it works only in a server.")


def invited(reply: Reply, option: str, user: discord.User | discord.Member | None) -> Member | None:
    if user is None:
        return None
    require_server(reply, f'The option "{option}"')
    if user.bot:
        raise Refused(f"A bot cannot be your {option}. Name a person, or leave the option out.")
    if user.id == reply.member.user_id:
        raise Refused(f"You cannot name yourself as {option}. Name someone else, or leave it out.")
    if not isinstance(user, discord.Member):
        raise Refused(f"Your {option} must be a member of this server.")
    return member_of(user)


class GameCog(Cog):
    async def start_game(
        self, reply: Reply, family: str, game: str | None, options: Options, guest: Member | None
    ) -> None:
        request = Request(
            id=reply.interaction.id,
            place=reply.place,
            member=reply.member,
            family=family,
            game=game,
            options=options,
            guest=guest,
        )
        opened = await self.write(reply, lambda db, now: open_table(db, request, now))
        if opened is None:
            return
        view = opened.view
        if opened.brought_back:
            status = f"{_BROUGHT_BACK}\n{view.screen.status}"
            view = replace(view, screen=replace(view.screen, status=status))
        async with self.bot.table_messages.lock(view.table_id):
            await self.bot.table_messages.post(reply, view, notify=not opened.brought_back)
