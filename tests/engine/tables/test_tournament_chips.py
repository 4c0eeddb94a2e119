"""What becomes of a tournament's chips when something other than play ends a member's part."""

import pytest

from engine.store.admin.audit import audit
from engine.tables import privacy
from engine.text.errors import Refused
from tests.support.backend import ANN, BOB, CAT, GUILD, change_settings


def entered(backend, **options):
    table = backend.open(ANN, "tournament", buyin="100", **options)
    for member in (BOB, CAT):
        table = backend.press(table, member, "join")
    return table


def playing(backend, **options):
    table = backend.press(entered(backend, **options), ANN, "start")
    return all_call(backend, table, 3)


def all_call(backend, table, players):
    for move in [*["call"] * (players - 1), "check"]:
        table = backend.press(table, backend.actor(table), move)
    return table


def total(backend):
    assert backend.differences() == ()
    return backend.run(audit).in_wallets


def test_the_audit_counts_the_pool(backend):
    playing(backend)
    found = backend.run(audit)
    assert (found.pools, found.at_stake, found.differences) == ((300,), 300, ())


def test_a_break_before_the_start_refunds_and_bars_entering_again(backend):
    table = entered(backend)
    backend.do(privacy.exclude, BOB.user_id, 7)
    assert backend.chips(BOB)[0] == 1_000
    with pytest.raises(Refused, match="break"):
        backend.press(table, BOB, "join")


def test_after_the_start_a_break_blinds_the_stack_away_and_the_pool_is_still_paid(backend):
    playing(backend)
    backend.do(privacy.exclude, BOB.user_id, 7)
    assert backend.chips(BOB)[0] == 900
    backend.run_out_the_clocks()
    assert total(backend) == 3_000


def test_a_member_who_deletes_their_data_leaves_their_buy_in_in_the_pool(backend):
    table = playing(backend)
    backend.do(privacy.erase, BOB.user_id)
    assert backend.differences() == ()
    game = backend.load(table).game
    assert (game.prizes, len(game.stacks), game.seated) == ([300], 3, {0, 2})
    backend.run_out_the_clocks()
    assert total(backend) == 2_100


def test_a_no_show_who_deletes_their_data_takes_their_buy_in_out_of_the_pool(backend):
    table = backend.press(entered(backend), ANN, "start")
    backend.do(privacy.erase, BOB.user_id)
    for member in (ANN, CAT):
        backend.press(table, member, "cut-1", "here")
    backend.run_out_the_clocks()
    assert total(backend) == 2_000


def test_a_damaged_tournament_refunds_its_buy_ins(backend):
    playing(backend)
    backend.sql("UPDATE live_tables SET snapshot = 'nonsense'")
    backend.run_out_the_clocks()
    assert [backend.chips(member)[0] for member in (ANN, BOB, CAT)] == [1_000] * 3
    assert total(backend) == 3_000


def test_with_chips_turned_off_one_that_has_started_is_played_out_but_takes_no_entry(backend):
    table = backend.open(ANN, "tournament", buyin="100", late=3)
    table = backend.press(backend.press(table, BOB, "join"), ANN, "start")
    backend.run(change_settings, GUILD, chips=False)
    with pytest.raises(Refused, match="turned off"):
        backend.press(table, CAT, "join")
    all_call(backend, table, 2)
    backend.run_out_the_clocks()
    assert sorted(map(backend.chips, (ANN, BOB))) == [(900, 0), (1_100, 0)]
