"""How a tournament deals: to everyone, present or not, with the level's blinds and ante."""

from engine.games.poker.table.rotation import Lineup, next_lineup
from engine.games.poker.table.seats import MISSES_TO_SIT_OUT, Seat
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament.balancing import without
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.state import TournamentState
from engine.structs import replace


def deal_at(table: PokerTable, game: TournamentState, next_seed: str) -> PokerTable:
    small, big, ante = game.blinds
    seats = without(table).seats
    # Only an arrival waits, and only for the button to pass.
    present = tuple(
        Seat(s.owner, s.stack, place=s.place, owes_blind=s.arriving, posts=s.arriving)
        for s in seats
    )
    placed, posted = next_lineup(replace(seats, seats=present), small, big, table.last_big_blind)
    afterwards = tuple(
        replace(
            seat,
            arriving=seat.owner not in posted,
            misses=MISSES_TO_SIT_OUT if seat.resting else seat.misses,  # is away from this hand
            had_more_time=seat.had_more_time and posted.get(seat.owner) != big,
        )
        for seat in seats
    )
    # An arrival posts nothing out of position.
    posted = {owner: max(0, chips) for owner, chips in posted.items()}
    field = game.field_at(table)
    waiting = (stack for owner, stack in table.stacks.items() if owner not in posted)
    return table.dealt(
        game.hands,
        Lineup(replace(placed, seats=afterwards), posted),
        blinds=(small, big),
        antes={owner: ante for owner, chips in posted.items() if chips == big},
        turn_seconds=SPEEDS[game.speed].turn_seconds,
        hints_give_moves=game.hints_give_moves,
        announced=table.deal is not None,
        next_seed=next_seed,
        field=replace(field, others=(*field.others, *waiting)),
    )
