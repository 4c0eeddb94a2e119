"""A tournament's many waits, on the clocks that every game has."""

import pytest
from msgspec.structs import replace

from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.waits import LEVEL
from engine.store.members import Member
from engine.tables.play_move import play_move
from engine.tables.run_deadline import run_deadline
from tests.support.backend import ANN, BOB, NOON, click

LEVEL_SECONDS, TURN = SPEEDS["normal"].level_seconds, 30


@pytest.fixture
def table(backend):
    """Two tables, at each of which it is someone's turn."""
    table = backend.open(ANN, "tournament")
    for number in range(1, 10):
        table = backend.press(table, Member(number, f"Player {number}"), "join")
    return backend.press(table, ANN, "start")


def deadlines(backend, table):
    return {clock.wait.key: clock.deadline - backend.now for clock in backend.load(table).clocks}


def test_each_table_has_its_own_clock(backend, table):
    backend.now += 10
    table = backend.press(table, backend.actor(table), "fold")
    assert deadlines(backend, table) == {1: TURN, 2: TURN - 10, LEVEL: LEVEL_SECONDS - 10}
    (result,) = backend.sweep(after=TURN - 10)
    assert [bool(t.deal.timeouts) for t in result.table.game.tables] == [False, True]


def test_more_time_lengthens_only_that_turn(backend, table):
    backend.now += 10
    backend.press(table, backend.actor(table), "time")
    assert deadlines(backend, table) == {1: TURN + 20, 2: TURN - 10, LEVEL: LEVEL_SECONDS - 10}


def test_a_turn_that_no_seat_showed_starts_again_up_to_ten_times(backend, table):
    timeouts = []
    for _ in range(11):
        backend.now += TURN
        unshown = {backend.actor(table).user_id}
        result = backend.run(run_deadline, table.table_id, NOON, backend.now, 0, unshown)
        timeouts.append(len(result.table.game.tables[0].deal.timeouts))
    assert timeouts == [0] * 10 + [1]


def test_a_press_after_downtime_restarts_every_turn_and_resumes_the_level(backend, table):
    backend.now += 10
    table = backend.press(table, backend.actor(table), "fold")
    backend.now += 100
    press = replace(click(table, backend.actor(table), "fold"), online_since=backend.now - 1)
    backend.do(play_move, press)
    assert deadlines(backend, table) == {1: TURN, 2: TURN, LEVEL: LEVEL_SECONDS - 11}


def test_a_pause_stops_the_level_even_across_a_restart(backend, table):
    backend.now += 10
    table = backend.press(table, ANN, "pause")
    backend.restart(after=400)
    backend.now += 50
    backend.press(table, ANN, "resume")
    assert deadlines(backend, table) == {1: TURN, 2: TURN, LEVEL: LEVEL_SECONDS - 10}


def test_a_level_that_is_raised_late_still_ends_on_time(backend, table):
    (result,) = backend.sweep(after=LEVEL_SECONDS + 3)
    assert (result.table.game.level, deadlines(backend, table)[LEVEL]) == (2, LEVEL_SECONDS - 3)


def test_a_move_during_a_pause_makes_the_next_restart_a_quick_one(backend):
    table = backend.press(backend.open(ANN, "tournament", buyin="50"), BOB, "join")
    table = backend.press(backend.press(table, ANN, "start"), ANN, "pause")
    backend.now += 400
    table = backend.press(table, BOB, "cut-1", "luck")
    backend.restart(after=305)
    assert backend.press(table, ANN, "resume").notice == "restored"
