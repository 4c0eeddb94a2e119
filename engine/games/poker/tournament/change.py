"""One step of a tournament, as it is gathered. The director and the pool both write to it."""

from msgspec.structs import replace

from engine.games.game import Transfer
from engine.games.poker.holdem.deal import Owner
from engine.games.poker.tournament.state import TournamentState


class TournamentChange:
    """The changes to `game` so far, and the chips that they move."""

    def __init__(self, game: TournamentState) -> None:
        self.game = replace(game, just_ended=(), just_placed=())
        self.transfers: list[Transfer] = []

    def set(self, **fields: object) -> None:
        self.game = replace(self.game, **fields)

    def set_entrant(self, owner: Owner, **fields: object) -> None:
        entrants = (replace(e, **fields) if e.owner == owner else e for e in self.game.entrants)
        self.set(entrants=tuple(entrants))
