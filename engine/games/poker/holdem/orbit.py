"""When the blinds may change: only after whole orbits, so that everyone pays each size alike."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.games.poker.holdem.deal import Owner, people
from engine.games.poker.holdem.seats import Seats, steps


class Orbit(Struct, frozen=True, omit_defaults=True):
    blinds: tuple[int, int]
    began: int  # the big blind's place in the first hand at these blinds
    paid: tuple[int, ...] = ()  # those who have posted a big blind in the present orbit
    unpaid: tuple[
        int, ...
    ] = ()  # those who were dealt into an orbit, and have yet to post its big blind

    def after_deal(self, posted: Mapping[Owner, int], *, starts_orbit: bool) -> Self:
        posting = people(
            [owner for owner, chips in posted.items() if abs(chips) == max(posted.values())]
        )
        paid = posting if starts_orbit else (*self.paid, *posting)
        unpaid = {*self.unpaid, *people([*posted])} - {*paid}
        return replace(self, paid=paid, unpaid=tuple(sorted(unpaid)))

    def hands_left(self, seats: Seats, last_big: Owner | None) -> int:
        """Still to be dealt before the big blind is back at, or past, where it began."""
        assert seats.positions
        last = seats.positions.big
        staying = [seat for seat in seats.after(last) if not (seat.left or seat.leaving)]
        ready = [seat for seat in staying if seat.ready]
        # While too few are ready for a hand, it waits for the others.
        coming = ready if len(ready) > 1 else staying
        due = [seat.owner for seat in coming if steps(last, seat.place) < steps(last, self.began)]
        return len(due) - (due[:1] == [last_big])  # nobody pays it twice running
