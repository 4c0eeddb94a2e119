"""One step of a tournament, as it is gathered. The director and the pool both write to it."""

from engine.games.game import Transfer
from engine.games.poker.table.deal import Owner
from engine.games.poker.tournament.state import Entrant, TournamentState
from engine.structs import replace


class TournamentChange:
    """The changes to `game` so far, and the chips that they move."""

    def __init__(self, game: TournamentState) -> None:
        self.game = replace(game, turn=game.turn + 1, just_ended=(), just_placed=())
        self.transfers: list[Transfer] = []

    def entrant(self, owner: Owner) -> Entrant:
        return next(entrant for entrant in self.game.entrants if entrant.owner == owner)

    def put_entrant(self, changed: Entrant) -> None:
        entrants = (changed if e.owner == changed.owner else e for e in self.game.entrants)
        self.game = replace(self.game, entrants=tuple(entrants))
