"""What /blackjack and /poker share: checking the options, and opening the table."""

import discord
from discord import app_commands

from cogs.app.cog import Cog
from cogs.app.translator import choices
from cogs.interactions.reply import Reply, member_of
from cogs.play.finding_tables import draw_offers, request_for
from engine.games.game import Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.cash.game import CashGame
from engine.games.poker.hand_names import RANKING_NAMES
from engine.games.registry import choose, games_of
from engine.games.seated import SeatedGame
from engine.store.members import Member
from engine.tables.open_table import open_table
from engine.tables.running_tables import Running
from engine.text.errors import Refused
from engine.text.messages import Text, joined, msg, typed

RANKING_CHOICES = choices(RANKING_NAMES)

_BACK = msg("You already have a game in this channel, so here it is again.")
_NO_BET = msg("**Your new bet was not placed.**")
_NO_BUYIN = msg("**Your new buy-in was not taken.**")
_NO_CHIPS = msg("Chips need a server that has Croupier, so this is practice.")
# By option: why a bot, the member themself or a stranger cannot be named in it.
_BAD_GUESTS = {
    "dealer": (
        msg("A bot cannot be your dealer. Name a person, or leave the option out."),
        msg("You cannot name yourself as dealer. Name someone else, or leave it out."),
        msg("Your dealer must be a member of this server."),
    ),
    "opponent": (
        msg("A bot cannot be your opponent. Name a person, or leave the option out."),
        msg("You cannot name yourself as opponent. Name someone else, or leave it out."),
        msg("Your opponent must be a member of this server."),
    ),
}


def game_choices(family: str) -> list[app_commands.Choice[str]]:
    return choices({name: game.short_title for name, game in games_of(family).items()})


def require_others(reply: Reply, option: str) -> None:
    if reply.place.is_private:
        raise Refused(
            msg(
                'The option "{option}" needs other people, so it works only in a server or group.',
                option=option,
            )
        )
    _require_public(reply)


def _require_public(reply: Reply) -> None:
    if not reply.may_be_public:
        raise Refused(
            msg(
                "Nobody else would see the table, since this server keeps your apps' messages "
                "private. You need **Use External Apps** and **Send Messages** here."
            )
        )


def _require_company(reply: Reply, family: str, game: str | None, options: Options) -> None:
    """Refuse a table that would wait for people who cannot see it."""
    if options.computers is not None or (reply.may_be_public and not reply.place.is_private):
        return
    chosen = choose(family, game, options, GuildSettings())
    if reply.place.is_private and issubclass(chosen, CashGame):
        raise Refused(
            msg(
                'Without the option "{option}", {game} needs other people, so it works only '
                "in a server or group.",
                option=typed("computers"),
                game=chosen.short_title,
            )
        )
    if issubclass(chosen, SeatedGame):
        _require_public(reply)


def invited(reply: Reply, option: str, user: discord.User | discord.Member | None) -> Member | None:
    if user is None:
        return None
    require_others(reply, option)
    is_bot, is_self, is_stranger = _BAD_GUESTS[option]
    if user.bot:
        raise Refused(is_bot)
    if user.id == reply.member.user_id:
        raise Refused(is_self)
    if reply.interaction.guild_id and not isinstance(user, discord.Member):
        raise Refused(is_stranger)
    return member_of(user)


class GameCog(Cog):
    async def start_game(
        self, reply: Reply, family: str, game: str | None, options: Options, guest: Member | None
    ) -> None:
        _require_company(reply, family, game, options)
        request = request_for(reply, family, game, options, guest)
        opened = await self.write(reply, lambda db, now: open_table(db, request, now))
        if isinstance(opened, Running):
            await reply.post_privately(draw_offers(opened, reply.language))
        elif opened:
            preface = _why_back(options) if opened.brought_back else _why_practice(reply, options)
            await self.bot.table_messages.post(reply, opened.table, preface)


def _why_practice(reply: Reply, options: Options) -> Text | None:
    wants_chips = (options.bet, options.buyin) != (None, None)
    return _NO_CHIPS if wants_chips and not reply.place.has_bot else None


def _why_back(options: Options) -> Text:
    unpaid = _NO_BET if options.bet is not None else None if options.buyin is None else _NO_BUYIN
    return joined(" ", _BACK, unpaid)
