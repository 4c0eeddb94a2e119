"""When the blinds may change: only after whole orbits, so that everyone pays each size alike."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from engine.games.poker.table.deal import Owner, people
from engine.games.poker.table.seats import steps
from engine.games.poker.table.state import PokerTable
from engine.structs import replace


class Orbit(Struct, frozen=True, omit_defaults=True):
    blinds: tuple[int, int]
    began: int  # the big blind's place in the first hand at these blinds
    paid: tuple[int, ...] = ()  # those who have posted a big blind in the present orbit

    def after_deal(self, posted: Mapping[Owner, int], *, starts_orbit: bool) -> Self:
        posting = people(
            [owner for owner, chips in posted.items() if abs(chips) == max(posted.values())]
        )
        return replace(self, paid=posting if starts_orbit else (*self.paid, *posting))

    def hands_left(self, table: PokerTable) -> int:
        """Still to be dealt before the big blind is back at, or past, where it began."""
        seats = table.seats
        assert seats.positions
        last = seats.positions.big
        staying = [seat for seat in seats.after(last) if not (seat.left or seat.leaving)]
        ready = [seat for seat in staying if seat.ready]
        # While too few are ready for a hand, it waits for the others.
        coming = ready if len(ready) > 1 else staying
        due = [seat.owner for seat in coming if steps(last, seat.place) < steps(last, self.began)]
        return len(due) - (due[:1] == [table.last_big_blind])  # nobody pays it twice running
