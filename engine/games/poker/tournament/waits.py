"""What a tournament waits for: each table, the end of the level, or the end of a hold."""

from collections.abc import Mapping

from engine.games.game import Wait
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.state import HoldKind, TournamentState

# The keys of its waits. A table's key is its number.
HOLD, ALL_TABLES, LEVEL, CALL = 0, -1, -2, -3

_HOLD_SECONDS: Mapping[HoldKind, int] = {
    "lobby": 30 * 60,
    "scheduled": 0,  # it ends at a set time
    "seating": 60,  # after a scheduled start, for everyone to open their seat
    "paused": 30 * 60,
    "deal": 60,
    "re-entry": 60,  # before the last player wins
    "absent": 10 * 60,
}


def waits(game: TournamentState) -> tuple[Wait, ...]:
    if game.closed:
        return ()
    found: list[Wait] = []
    if hold := game.hold:
        found.append(Wait(_HOLD_SECONDS[hold.kind], serial=hold.turn, at=hold.until, on_seats=True))
        found += (_table_wait(game, table) for table in game.tables if table.is_running_out)
        if hold.calls_at:
            found.append(Wait(0, key=CALL, at=hold.calls_at, on_seats=True))
    elif game.hand_for_hand and not game.in_round:
        seconds, turn = max(table.seconds for table in game.tables), max(game.turns.values())
        found.append(Wait(seconds, key=ALL_TABLES, serial=turn, on_seats=True))
    else:
        found += (_table_wait(game, t) for t in game.tables if t.running or not game.hand_for_hand)
    if game.started:
        seconds = SPEEDS[game.speed].level_seconds
        found.append(
            Wait(
                seconds,
                key=LEVEL,
                serial=game.level,
                on_seats=True,
                keeps_time=True,
                held=bool(hold),
            )
        )
    return tuple(found)


def _table_wait(game: TournamentState, table: PokerTable) -> Wait:
    return Wait(
        table.seconds,
        table.actor,
        table.number,
        game.turns.get(table.number, 0),
        remind=table.is_betting,
        on_seats=True,
        for_suspense=table.is_running_out,
    )


def entry_closes_at(game: TournamentState, deadlines: Mapping[int, float]) -> int | None:
    """None unless late entry is open, and the levels are running."""
    if not (game.started and game.entry_is_open and LEVEL in deadlines) or game.hold:
        return None
    return round(
        deadlines[LEVEL] + (game.late_levels - game.level) * SPEEDS[game.speed].level_seconds
    )


def deadline_at(table: PokerTable, deadlines: Mapping[int, float]) -> float | None:
    """None during a hold, or while the table waits for others to finish their hands."""
    return deadlines.get(table.number, deadlines.get(ALL_TABLES))
