"""A tournament as a league's evening: its terms, its lobby, and the points for its places."""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from msgspec import Struct

from engine.cards.deck import NextDeck
from engine.games.game import Context, Step
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.tournament import pool
from engine.games.poker.tournament.director import Director
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.levels import SpeedName
from engine.games.poker.tournament.options import USUAL_STACK
from engine.games.poker.tournament.state import LeagueEvening, scheduled_for
from engine.games.poker.variant import HOLDEM
from engine.structs import replace

_MOST_PUT_OFF = 2 * 24 * 60 * 60


class Terms(Struct, frozen=True, kw_only=True):
    variant_name: str = HOLDEM.name
    buyin: int = 0
    stack: int = USUAL_STACK
    speed: SpeedName = "normal"
    late: int = 0
    computers: int = 0


class Score(NamedTuple):
    player: int
    points: int
    won: bool
    net: int


def open_lobby(name: str, terms: Terms, start: float, zone: str, context: Context) -> Step:
    """It has no host, and nobody is entered. Anyone with Manage Server has the host's controls."""
    game = Tournament(
        next_deck=NextDeck(context.entropy),
        variant_name=terms.variant_name,
        staked=terms.buyin > 0,
        buyin=terms.buyin,
        stack=terms.stack,
        speed=terms.speed,
        late_levels=terms.late,
        given_name=name,
        host=None,
        hold=scheduled_for(start, context.now),
        league=_evening(start, zone),
    )
    director = Director(game, context)
    for computer in list(COMPUTERS)[: terms.computers]:
        director.enter(computer)
    return director.step()


def moved(lobby: Tournament, start: float, zone: str, context: Context) -> Step:
    """To the league's new weekly time."""
    director = Director(replace(lobby, league=_evening(start, zone)), context)
    director.move_start(start)
    return director.step()


def skipped(lobby: Tournament, context: Context) -> Step:
    director = Director(lobby, context)
    pool.end_by_refund(director, "skipped")
    return director.step()


def _evening(start: float, zone: str) -> LeagueEvening:
    return LeagueEvening(zone, start + _MOST_PUT_OFF)


def points(people: int, place: int) -> int:
    """10 √(people / place), to the nearest whole, with a half rounded up."""
    return (isqrt(400 * people // place) + 1) // 2


def scores(game: Tournament) -> Iterator[Score]:
    """Of a finished evening. Computers take no place, and one that was cancelled counts nothing."""
    placed = {e.owner: e for e in game.entrants if isinstance(e.owner, int) and e.place}
    if game.ending == "cancelled" or len(placed) < 2:
        return
    places = sorted(entrant.place or 0 for entrant in placed.values())
    for player, entrant in placed.items():
        place = 1 + places.index(entrant.place or 0)
        net = entrant.prize - entrant.entries * game.buyin
        yield Score(player, points(len(placed), place), place == 1, net)
