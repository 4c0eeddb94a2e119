"""A hand as a file records it, before it is replayed."""

from typing import NamedTuple

from engine.games.poker.betting.hand import Hand
from engine.games.poker.histories.units import Unit


class HandHistory(NamedTuple):
    names: list[str]
    opening: Hand  # with antes and blinds posted, and no cards yet
    actions: list[str]  # in PHH's notation, such as "p1 cbr 20"
    unit: Unit

    def stack_known(self, seat: int) -> bool:
        return self.opening.players[seat].start != self.unit.bottomless
