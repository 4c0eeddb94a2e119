"""Tables that only their players' tokens can reach, and that have no manager."""

import pytest

from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.waits import LEVEL
from engine.store import wake_times
from engine.store.members import NO_GUILD, Place
from engine.store.schema import DAY
from engine.tables.run_deadline import ABANDONED_SECONDS, run_deadline
from engine.text.errors import Refused
from tests.support.backend import ANN, BOB, CAT, HERE

GROUP = Place(NO_GUILD, 505, bot_can_post=False, user_install_in=NO_GUILD)


def tournament(backend, place=GROUP):
    """In its first hand, after everyone has called."""
    table = backend.open(ANN, "tournament", place)
    for member, choice in ((BOB, "join"), (CAT, "join"), (ANN, "start")):
        table = backend.press(table, member, choice)
    for choice in ("call", "call", "check"):
        table = backend.press(table, backend.actor(table), choice)
    return table


def wake_without_tokens(backend, seconds):
    for _ in range(seconds // 30):
        backend.now += 30
        for table_id, *_ in backend.run(wake_times.due, 0, 1, backend.now, 10):
            backend.run(run_deadline, table_id, backend.online_since, backend.now, has_token=False)


def time_left(backend, table):
    return {clock.wait.key: clock.deadline - backend.now for clock in backend.load(table).clocks}


@pytest.mark.parametrize("moves", [False, True])
def test_a_tournament_holds_its_turn_and_level_until_someone_is_back(backend, moves):
    table = tournament(backend)
    wake_without_tokens(backend, ABANDONED_SECONDS)
    assert backend.load(table).game == table.game
    backend.now += 20
    if moves:
        backend.press(table, backend.actor(table), "check")
    else:
        backend.sweep(after=10)
    assert time_left(backend, table) == {1: 30, LEVEL: SPEEDS["normal"].level_seconds}
    (result,) = backend.sweep(after=30)
    assert result.table.game.tables[0].deal.timeouts


def test_one_in_a_server_is_not_held(backend):
    table = tournament(backend, HERE)
    wake_without_tokens(backend, 30)
    assert backend.load(table).game.tables[0].deal.timeouts


def test_it_ends_by_stacks_and_its_result_waits_a_day_unpolled_and_seats_nobody(backend):
    table = tournament(backend)
    wake_without_tokens(backend, 30 * 60)
    saved = backend.load(table)
    assert (saved.game.ending, saved.game.level) == ("stacks", 1)
    assert [len(tied) for tied in saved.game.out] == [3]  # the hand was called off
    assert saved.unposted[-1].news.kind == "result"
    assert saved.wake_at == saved.moved_at + DAY
    assert tournament(backend).table_id != table.table_id
    backend.now = saved.wake_at
    wake_without_tokens(backend, 30)
    assert backend.load(table) is None


def test_the_host_alone_removes_a_player_and_cancels(backend):
    table = tournament(backend)
    for choice in ("remove-playing-2", "cancel-playing"):
        with pytest.raises(Refused):
            backend.press(table, BOB, choice)
        table = backend.press(table, ANN, choice)
    assert table.game.entrant(2).removed
    assert table.game.ending == "cancelled"


def test_in_a_server_that_is_still_for_a_manager(backend):
    with pytest.raises(Refused, match="Manage Server"):
        backend.press(tournament(backend, HERE), ANN, "cancel-playing")
