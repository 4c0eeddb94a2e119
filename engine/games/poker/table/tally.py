"""What a tracker counts of a player's hands."""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple

from engine.games.poker.table.view import HandView


class Tally(Struct, frozen=True):
    hands: int
    big_blinds: float  # won, or lost if negative
    entered: int  # called or raised before the flop: VPIP
    raised: int  # before the flop: PFR
    showdowns: int
    showdowns_won: int  # any share of any pot

    @classmethod
    def of(cls, view: HandView, player: int) -> Self:
        """Of one finished hand."""
        hand, seat = view.hand, view.owners.index(player)
        chosen = {
            move.verb
            for at, move in enumerate(hand.moves)
            if move.seat == seat and not move.street and at not in view.free_calls
        }
        showed = seat in hand.shown
        return cls(
            hands=1,
            big_blinds=view.nets()[seat] / hand.min_bet,
            entered=int(bool(chosen & {"call", "raise"})),
            raised=int("raise" in chosen),
            showdowns=int(showed),
            showdowns_won=int(showed and any(seat in pot.shares for pot in view.awarded)),
        )


class Tallies(NamedTuple):
    """One of them at least. Big blinds won do not add up, since a tournament's blinds rise."""

    cash: Tally | None
    tournament: Tally | None

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*map(astuple, filter(None, self)), strict=True)))
