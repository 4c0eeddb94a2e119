"""Who is dealt into the next hand, and who posts what: the dead button. See docs/holdem.md."""

from typing import NamedTuple

from engine.games.poker.table.deal import Owner
from engine.games.poker.table.seats import Positions, Seat, Seats, steps
from engine.structs import replace

_FEWEST_TO_WAIT_FOR = 3  # with fewer in play, a newcomer is dealt straight in


class Lineup(NamedTuple):
    seats: Seats  # with the new positions, and what each seat then owes
    blinds: dict[Owner, int]  # from the button's left. A post out of position is negative.


def next_lineup(seats: Seats, small_blind: int, big_blind: int, last_big: Owner | None) -> Lineup:
    last = seats.positions
    button, small, big = _moved_on(seats, last_big)
    straight_in = last is None or must_deal_everyone(seats)

    def is_dealt(seat: Seat) -> bool:
        if straight_in or not seat.owes_blind or seat == big:
            return True
        return seat.posts and steps(big.place, seat.place) < steps(big.place, button)

    dealt = [seat for seat in seats.after(big.place) if seat.ready and is_dealt(seat)]
    if len(dealt) == 2:
        button = small = dealt[0].place
    else:
        button = _button(dealt, Positions(button, small, big.place))

    def blind(seat: Seat) -> int:
        if seat == big:
            return big_blind
        if seat.place == small:
            return small_blind
        # Excused every time, a third player could sit out each blind and play only the button.
        excused = straight_in and not seat.came_in_free
        return -big_blind if seat.owes_blind and not excused else 0

    blinds = {seat.owner: blind(seat) for seat in seats.after(button) if seat in dealt}
    passed_over = steps(last.big, big.place) if last else 0

    def afterwards(seat: Seat) -> Seat:
        if seat.owner not in blinds:
            missed = last is not None and steps(last.big, seat.place) < passed_over
            return replace(seat, owes_blind=seat.owes_blind or missed)
        free = seat.owes_blind and not blinds[seat.owner]
        return replace(
            seat,
            owes_blind=False,
            came_in_free=(seat.came_in_free or free) and seat != big,
            posts=False,
            had_more_time=seat.had_more_time and seat != big,
        )

    positions = Positions(button, small, big.place)
    return Lineup(replace(seats, seats=tuple(map(afterwards, seats)), positions=positions), blinds)


def must_deal_everyone(seats: Seats) -> bool:
    """Whether so few are in play, or no person, that nobody waits for the big blind."""
    playing = [seat.owner for seat in seats if seat.ready and not seat.owes_blind]
    return len(playing) < _FEWEST_TO_WAIT_FOR or all(isinstance(owner, str) for owner in playing)


def _moved_on(seats: Seats, last_big: Owner | None) -> tuple[int, int, Seat]:
    """The button's place, the small blind's, and the big blind's seat."""
    if last := seats.positions:
        big = next(s for s in seats.after(last.big) if s.ready and s.owner != last_big)
        return last.small, last.big, big  # they follow the big blind, even onto an empty place
    button, small, *others = (seat for seat in seats.after(seats.button) if seat.ready)
    return (button.place, small.place, others[0]) if others else (button.place, button.place, small)


def _button(dealt: list[Seat], at: Positions) -> int:
    """It stays just before the small blind, so it moves up to anyone who is dealt in between."""
    places = (at.button, *(seat.place for seat in dealt))
    before_small = [p for p in places if steps(at.big, p) < steps(at.big, at.small)]
    return max(before_small, key=lambda place: steps(at.big, place), default=at.button)
