"""Who sits where: the draw, late entries, moving players and breaking tables."""

from collections.abc import Sequence

from engine.cards.deck import pick
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.seats import MOST_SEATS, Seat
from engine.games.poker.table.state import PokerTable
from engine.structs import replace

Tables = tuple[PokerTable, ...]


def tables_needed(players: int) -> int:
    return -(-players // MOST_SEATS)


def seat_at_random(tables: Tables, owner: Owner, stack: int, secret: str) -> Tables:
    """In any free place at one of the smallest tables."""
    tables = tuple(without(t) if t.seats.find(owner) else t for t in tables)
    fewest = min(len(table.stacks) for table in tables)
    free = [(t, place) for t in tables if len(t.stacks) == fewest for place in _free_places(t)]
    table, place = free[pick(f"seat:{secret}:{owner}", len(free))]
    seat = Seat(owner, stack, place=place, arriving=table.deal is not None)
    return with_table(tables, _with_arrival(table, seat))


def draw_seats(tables: Tables, owners: Sequence[Owner], stack: int, secret: str) -> Tables:
    waiting = list(owners)
    while waiting:
        owner = waiting.pop(pick(f"order:{secret}:{len(waiting)}", len(waiting)))
        tables = seat_at_random(tables, owner, stack, secret)
    return tables


def balance(tables: Tables, number: int) -> Tables:
    """Before this table deals, break it if the others have room, or send its extra players on."""
    table = next(table for table in tables if table.number == number)
    others = tuple(other for other in tables if other is not table)
    breaks = len(others) >= tables_needed(sum(len(each.stacks) for each in tables))
    while others and table.stacks:
        smallest = min(others, key=lambda other: len(other.stacks))
        if not breaks and len(table.stacks) <= len(smallest.stacks) + 1:
            break
        seat = next_big_blind(table)
        table = without(table, seat.owner)
        # With no place of its own, a seat goes where the big blind will come soonest.
        others = with_table(others, _with_arrival(smallest, replace(seat, place=-1, arriving=True)))
    return others if breaks else tuple(sorted((*others, table), key=lambda each: each.number))


def with_table(tables: Tables, table: PokerTable) -> Tables:
    return tuple(table if other.number == table.number else other for other in tables)


def without(table: PokerTable, owner: Owner | None = None) -> PokerTable:
    """Without this player, and any who are out. Those keep a seat until now, to see why."""
    staying = tuple(seat for seat in table.seats if seat.stack and seat.owner != owner)
    return replace(table, seats=replace(table.seats, seats=staying))


def next_big_blind(table: PokerTable) -> Seat:
    last = table.seats.positions.big if table.seats.positions else -1
    return next(seat for seat in table.seats.after(last) if seat.stack)


def _with_arrival(table: PokerTable, seat: Seat) -> PokerTable:
    return replace(table, seats=without(table).seats.add(seat))


def _free_places(table: PokerTable) -> list[int]:
    return sorted(set(range(MOST_SEATS)) - {seat.place for seat in table.seats if seat.stack})
