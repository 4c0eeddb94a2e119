"""The seats round a table, which keep their places from hand to hand."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec import Struct

from engine.games.poker.table.deal import Owner
from engine.structs import replace

MOST_SEATS = 8
MOST_COMPUTERS = MOST_SEATS - 1
MISSES_TO_SIT_OUT = 2


class Seat(Struct, frozen=True, omit_defaults=True):
    owner: Owner
    stack: int  # as it was at the deal, until the hand is settled
    misses: int = 0  # timeouts in a row
    left: bool = False  # gone, but with chips in the hand that is being played
    place: int = -1  # 0 to 7, clockwise; -1 until it has one
    resting: bool = False  # pressed Sit out
    rests_at_big_blind: bool = False  # sits out when that is next theirs
    owes_blind: bool = False  # is new, or has missed a big blind
    came_in_free: bool = False  # was excused one, and has not been the big blind since
    posts: bool = False  # will post one, rather than wait for it
    rebuying: bool = False  # once this hand is over
    leaving: bool = False  # was removed, and goes once this hand is over
    had_more_time: bool = False  # in this orbit
    idle_hands: int = 0  # in a row, sitting out or with no chips
    idle_since: float | None = None
    arriving: bool = False  # from another of a tournament's tables, and not yet dealt in

    @property
    def timed_out(self) -> bool:
        """Is not waited for, even in the hand that is being played."""
        return self.misses >= MISSES_TO_SIT_OUT

    @property
    def sitting_out(self) -> bool:
        return self.resting or self.timed_out

    @property
    def ready(self) -> bool:
        """Could be dealt in. A computer that has lost its stack gets another."""
        return isinstance(self.owner, str) or (self.stack > 0 and not self.sitting_out)


class Positions(NamedTuple):
    """Places. The button's and the small blind's may be empty."""

    button: int
    small: int
    big: int


class Seats(Struct, frozen=True, omit_defaults=True):
    seats: tuple[Seat, ...] = ()  # by place
    button: int = -1  # until there are `positions`: the first button is the next place after this
    positions: Positions | None = None  # in the latest hand

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.seats)

    @property
    def can_deal(self) -> bool:
        ready = [seat.owner for seat in self if seat.ready]
        return len(ready) > 1 and any(isinstance(owner, int) for owner in ready)

    @property
    def anyone_present(self) -> bool:
        """Whether a person who could be dealt in made their last decision themselves."""
        return any(isinstance(s.owner, int) and s.ready and not s.misses for s in self)

    def find(self, owner: Owner) -> Seat | None:
        for seat in self.seats:
            if seat.owner == owner:
                return seat
        return None

    def seat(self, owner: Owner) -> Seat:
        return next(seat for seat in self.seats if seat.owner == owner)

    def after(self, place: int) -> list[Seat]:
        """Every seat, clockwise from the next after `place`."""
        return sorted(self.seats, key=lambda seat: steps(place, seat.place))

    def add(self, seat: Seat) -> Self:
        """In its own place if that is free, or else where the big blind will come soonest."""
        seats = self.seats
        free = set(range(MOST_SEATS)) - {other.place for other in seats}
        if seat.place not in free:
            last_big = self.positions.big if self.positions else -1
            seat = replace(seat, place=min(free, key=lambda place: steps(last_big, place)))
        return replace(self, seats=tuple(sorted((*seats, seat), key=lambda each: each.place)))

    def put(self, changed: Seat) -> Self:
        """In place of its owner's seat."""
        seats = [changed if seat.owner == changed.owner else seat for seat in self.seats]
        return replace(self, seats=tuple(seats))

    def remove(self, owner: Owner) -> Self:
        return replace(self, seats=tuple(seat for seat in self.seats if seat.owner != owner))


def steps(start: int, end: int) -> int:
    """How many places clockwise `end` is from `start`: 1 to 8."""
    return (end - start - 1) % MOST_SEATS + 1
