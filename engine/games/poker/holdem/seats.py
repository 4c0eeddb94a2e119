"""The seats round a table, which last from hand to hand."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.games.poker.holdem.deal import Owner

MOST_SEATS = 8
_MISSES_TO_SIT_OUT = 2


class Seat(Struct, frozen=True, omit_defaults=True):
    owner: Owner
    stack: int  # as it was at the deal, until the hand is settled
    misses: int = 0  # timeouts in a row
    left: bool = False  # gone, but with chips in the hand that is being played

    @property
    def sitting_out(self) -> bool:
        return self.misses >= _MISSES_TO_SIT_OUT

    @property
    def ready(self) -> bool:
        """Would be dealt in. A computer that has lost its stack gets another."""
        return isinstance(self.owner, str) or (self.stack > 0 and not self.sitting_out)


class Seats(Struct, frozen=True, omit_defaults=True):
    seats: tuple[Seat, ...]
    button: int = -1  # the next hand's button is the first ready seat after this one

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.seats)

    @property
    def can_deal(self) -> bool:
        ready = [seat.owner for seat in self if seat.ready]
        return len(ready) > 1 and any(isinstance(owner, int) for owner in ready)

    def find(self, owner: Owner) -> Seat | None:
        return next((seat for seat in self if seat.owner == owner), None)

    def seat(self, owner: Owner) -> Seat:
        return next(seat for seat in self if seat.owner == owner)

    def add(self, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats, seat))

    def change(self, owner: Owner, **fields: object) -> Self:
        seats = tuple(replace(seat, **fields) if seat.owner == owner else seat for seat in self)
        return replace(self, seats=seats)

    def remove(self, owner: Owner) -> Self:
        at = self.seats.index(self.seat(owner))
        seats = self.seats[:at] + self.seats[at + 1 :]
        return replace(self, seats=seats, button=self.button - (at <= self.button))

    def move_button(self) -> Self:
        return replace(self, button=self.seats.index(self.from_the_button()[0]))

    def from_the_button(self) -> list[Seat]:
        """The ready seats, from the button's left round to the button."""
        first = self.button + 1
        return [seat for seat in self.seats[first:] + self.seats[:first] if seat.ready]
