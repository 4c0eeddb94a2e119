"""A turn's clock runs only once the turn has been shown."""

import pytest

from engine.store import wake_times
from engine.store.live_tables import REDRAW_SECONDS
from engine.tables.play_move import play_move
from engine.tables.run_deadline import ABANDONED_SECONDS, run_deadline
from tests.support.backend import ANN, BOB, CAT, NOON, click


def wake_unshown(backend, after, shown=0):
    backend.now += after
    due = backend.run(wake_times.due, 0, 1, backend.now, 9)
    return [backend.run(run_deadline, n, backend.online_since, backend.now, shown) for n, *_ in due]


@pytest.fixture
def unshown(backend):
    """Bobbington's turn, which has reached no message."""
    return backend.do(play_move, click(backend.shared_casino(), ANN, "stand")).table


def test_it_waits_for_as_long_as_it_is_unshown_and_then_starts_afresh(backend, unshown):
    for _ in range(10):
        (result,) = wake_unshown(backend, 60)
    assert (result.table.game, result.table.notice) == (unshown.game, "paused")
    assert wake_unshown(backend, 1) == []  # it is not woken at every sweep
    backend.show(unshown)
    (result,) = backend.sweep(after=1)
    assert (result.table.deadline, result.table.notice) == (backend.now + 60, "paused")
    (reminded,) = backend.sweep(after=59)
    assert reminded.table.game == unshown.game
    (result,) = backend.sweep(after=1)
    assert (result.table.game.phase, result.table.notice) == ("finished", None)


def test_a_turn_that_was_shown_runs_out_though_a_later_change_was_not(backend):
    table = backend.holdem(ANN, BOB, buyin="200")
    backend.do(play_move, click(table, CAT, "join"))
    (result,) = wake_unshown(backend, 60)
    assert (result.table.game.in_round, result.table.notice) == (False, None)


def test_news_that_has_not_reached_the_row_counts(backend, unshown):
    (result,) = wake_unshown(backend, REDRAW_SECONDS, shown=unshown.version)
    assert (result.table.deadline, result.table.notice) == (NOON + 60, None)


def test_a_restart_gives_an_unshown_turn_time_to_be_shown_before_it_pauses(backend, unshown):
    backend.restart(after=500)
    (result,) = backend.sweep()
    assert (result.table.deadline, result.table.notice) == (backend.now + 60, None)


def test_an_abandoned_table_is_played_out_and_pays_and_downtime_does_not_abandon_it(
    backend, unshown
):
    wake_unshown(backend, 60)
    backend.restart(after=500)
    wake_unshown(backend, ABANDONED_SECONDS - 30)
    assert backend.chips(BOB) == (800, 200)
    (result,) = wake_unshown(backend, 30)
    assert (backend.chips(ANN), backend.chips(BOB)) == ((1100, 0), (800, 0))
    assert result.table.notice is None
