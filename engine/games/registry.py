"""Every game, and which one a command means."""

import operator
from collections.abc import Mapping
from functools import reduce

from engine.games.blackjack.casino.game import Casino
from engine.games.blackjack.classroom.game import Classroom
from engine.games.blackjack.simple.game import Simple
from engine.games.game import Game, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.cash.holdem import Holdem
from engine.games.poker.cash.omaha import Omaha
from engine.games.poker.showdown.game import Showdown
from engine.games.poker.tournament.game import Tournament
from engine.text.errors import Refused
from engine.text.messages import Text, all_of, joined, msg, typed

_REGISTERED: tuple[type[Game], ...] = (
    Simple,
    Classroom,
    Casino,
    Showdown,
    Holdem,  # before Omaha, so that it is the game that a buy-in implies
    Omaha,
    Tournament,
)
GAMES: Mapping[str, type[Game]] = {game.name: game for game in _REGISTERED}

# Options that say which game is meant, when the command does not.
_IMPLYING = (
    "bet",
    "buyin",
    "computers",
    "level",
    "blinds",
    "clock",
    "ranking",
    "opponent",
    "deck",
    "dealer",
)
_FOR_CHIPS = ("bet", "buyin")

ANY_GAME = reduce(operator.or_, _REGISTERED)


def games_of(family: str) -> dict[str, type[Game]]:
    """By name."""
    return {name: game for name, game in GAMES.items() if game.family == family}


def choose(family: str, name: str | None, options: Options, settings: GuildSettings) -> type[Game]:
    """The game that a command means. Refuses an option that does not fit it."""
    games = games_of(family)
    given = [option for option in options.__struct_fields__ if _is_given(options, option)]
    if name is None:
        implying = (option for option in _IMPLYING if option in given)
        default = family if family in games else getattr(settings, family)
        default_first = sorted(games.values(), key=lambda game: game.name != default)
        implied = (game.name for o in implying for game in default_first if o in game.accepts)
        name = next(implied, default)
    if name not in games:
        titles = joined(", ", *(game.short_title for game in games.values()))
        raise Refused(
            msg(
                "That is not a game of /{command}. Choose from {games}.",
                command=family,
                games=titles,
            )
        )
    for option in given:
        if option not in games[name].accepts:
            raise Refused(_misfit(option, games[name]))
    return games[name]


def _is_given(options: Options, option: str) -> bool:
    return option != "top" and getattr(options, option) is not None


def _misfit(option: str, game: type[Game]) -> Text:
    if option in _FOR_CHIPS and game.accepts.isdisjoint(_FOR_CHIPS):
        fault = msg('The option "{option}" does not fit {game}, which is never played for chips.')
    else:
        fault = msg('The option "{option}" does not fit {game}.')
    fitting = [other for other in GAMES.values() if option in other.accepts]
    kin = [other for other in fitting if other.family == game.family]
    remedy = msg("It is for {games}.", games=all_of(other.title for other in fitting))
    if kin:
        remedy = msg(
            'It is for {games}, which you can pick with "{picker}".',
            games=all_of(other.title for other in kin),
            picker=typed("rules" if game.family == "blackjack" else "game"),
        )
    return joined(" ", fault.fill(option=option, game=game.title), remedy)
