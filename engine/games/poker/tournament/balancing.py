"""Who sits where: the draw, late entries, moving players and breaking tables."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cards.deck import pick
from engine.games.poker.holdem.deal import Owner
from engine.games.poker.holdem.seats import MOST_SEATS, Seat
from engine.games.poker.tournament.table import TournamentTable

Tables = tuple[TournamentTable, ...]


def tables_needed(players: int) -> int:
    return -(-players // MOST_SEATS)


def seat_at_random(tables: Tables, owner: Owner, stack: int, secret: str) -> Tables:
    """In any free place at one of the smallest tables."""
    tables = tuple(t.without() if t.seats.find(owner) else t for t in tables)
    fewest = min(len(table.stacks) for table in tables)
    free = [(t, place) for t in tables if len(t.stacks) == fewest for place in t.free_places]
    table, place = free[pick(f"seat:{secret}:{owner}", len(free))]
    seat = Seat(owner, stack, place=place, arriving=table.deal is not None)
    return with_table(tables, table.with_seat(seat))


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
        seat = table.next_big_blind
        table = table.without(seat.owner)
        # With no place of its own, a seat goes where the big blind will come soonest.
        others = with_table(others, smallest.with_seat(replace(seat, place=-1, arriving=True)))
    return others if breaks else tuple(sorted((*others, table), key=lambda each: each.number))


def with_table(tables: Tables, table: TournamentTable) -> Tables:
    return tuple(table if other.number == table.number else other for other in tables)
