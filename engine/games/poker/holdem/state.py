"""What a Hold'em table holds. Its choices, screens and moves are all worked out from this."""

from collections.abc import Mapping

from msgspec import field

from engine.cards.card import Card
from engine.games.game import Game
from engine.games.poker.holdem.deal import Deal, people
from engine.games.poker.holdem.seats import Seats


class HoldemState(Game, frozen=True, kw_only=True):
    buyin: int
    seats: Seats = field(name="ring")
    deal: Deal | None = None  # the hand being played, or else the last one
    top: tuple[Card, ...] = ()  # chosen for the first hand

    @property
    def big_blind(self) -> int:
        return self.buyin // 100

    @property
    def running(self) -> Deal | None:
        """The hand that is being played, if one is."""
        return self.deal if self.deal and not self.deal.hand.over else None

    @property
    def in_round(self) -> bool:
        return self.running is not None

    @property
    def players(self) -> tuple[int, ...]:
        dealt_in = self.deal.owners if self.deal else ()
        return people([*dict.fromkeys([*(seat.owner for seat in self.seats), *dealt_in])])

    @property
    def seated(self) -> frozenset[int]:
        return frozenset(s.owner for s in self.seats if isinstance(s.owner, int) and not s.left)

    @property
    def stakes(self) -> Mapping[int, int]:
        seats = self.seats if self.staked else ()
        return {s.owner: s.stack for s in seats if isinstance(s.owner, int) and s.stack}
