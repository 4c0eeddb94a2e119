from functools import partial

import pytest

from engine.blackjack.casino import Casino
from engine.game import LINGER_SECONDS, LOBBY_SECONDS, SOLO_SECONDS
from engine.house import House
from engine.store import clicks, damage, deadlines, houses, privacy, tables
from engine.store.transaction import Transaction
from engine.store.wallets import DAY
from tests.store.hall import (
    ABROAD,
    ANN,
    BOB,
    DM,
    GUILD,
    HERE,
    LOSING,
    NEXT_DOOR,
    NOON,
    WINNING,
    click,
)
from tests.store.together import together


def test_an_abandoned_hand_stands_and_is_not_refunded_and_its_table_goes(hall):
    hall.open(ANN, "casino", bet="100", top=LOSING)
    assert hall.sweep(after=SOLO_SECONDS - 1) == []
    assert len(hall.sweep(after=1)) == 1
    assert hall.chips(ANN) == (900, 0)
    hall.sweep(after=LINGER_SECONDS - 1)
    assert hall.count("live_tables") == 1
    assert hall.sweep(after=1) == []
    assert (hall.count("live_tables"), hall.count("seats")) == (0, 0)


def test_a_lobby_that_lapses_refunds_its_bets_and_goes_once_that_is_shown(hall):
    hall.open(ANN, "casino", bet="100", seats=2)
    (woken,) = hall.sweep(after=LOBBY_SECONDS)
    assert (woken.view.buttons, hall.chips(ANN)) == ((), (1000, 0))
    hall.sweep(after=tables.REPAINT_SECONDS)
    assert hall.count("live_tables") == 0


def test_a_closed_table_that_can_never_be_shown_goes_too(hall):
    view = hall.open(ANN, "casino", bet="100", seats=2)
    for _ in range(2):
        hall.now += 1000
        hall.do(deadlines.wake, view.table_id, NOON)
    assert hall.count("live_tables") == 0


def test_an_abandoned_holdem_table_closes_and_pays_everyone(hall):
    hall.holdem(ANN, BOB, buyin="1000")
    hall.run_out_the_clocks()
    assert sorted([hall.chips(ANN), hall.chips(BOB)]) == [(995, 0), (1005, 0)]


def test_time_that_the_bot_was_down_counts_against_nobody(hall):
    view = hall.shared_casino()
    hall.restart(after=DAY)
    (woken,) = hall.sweep()
    assert (woken.view.turn, woken.view.deadline) == (view.turn, hall.now + 60)
    assert hall.sweep(after=59) == []
    hall.sweep(after=1)
    assert hall.actor(view) == BOB


def test_shuffling_and_other_members_leaving_buy_no_time(hall):
    for view, member, choice in (
        (hall.open(ANN, "classroom", NEXT_DOOR), ANN, "shuffle"),
        (hall.shared_casino(), BOB, "leave"),
    ):
        hall.now += 10
        assert hall.press(view, member, choice).deadline == view.deadline


def test_a_deadline_fires_once_however_many_sweep(hall):
    view = hall.shared_casino()
    wake = partial(deadlines.wake, table_id=view.table_id, online_since=NOON, now=NOON + 60)
    assert len(list(filter(None, together(hall.database, [wake] * 4)))) == 1
    assert hall.actor(view) == BOB


def test_each_shard_is_given_its_own_servers_and_the_first_the_dms(hall):
    here, abroad, dm = (hall.open(ANN, "classroom", p).table_id for p in (HERE, ABROAD, DM))
    due = [{table for table, _ in hall.run(deadlines.due, n, 2, NOON + DAY, 9)} for n in (0, 1)]
    assert due == [{here, dm}, {abroad}]


def test_a_move_that_was_never_shown_is_woken_until_it_is(hall):
    view = hall.open(ANN, "classroom")
    moved = hall.do(clicks.play, click(view, ANN, "shuffle")).view
    hall.show(view)  # late news of the version before
    (woken,) = hall.sweep(after=tables.REPAINT_SECONDS)
    assert (woken.view.version, woken.view.shown) == (moved.version, False)
    assert hall.sweep(after=60) == []


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_marking_tables_as_shown_does_not_wait_for_one_that_is_in_play(hall):
    busy, idle = hall.open(ANN, "classroom"), hall.open(BOB, "classroom")
    marks = {busy.table_id: (1, 11), idle.table_id: (1, 22)}
    rival = Transaction(hall.database)
    rival.run(lambda tx: (tables.load(tx, busy.table_id), hall.run(deadlines.mark_shown, marks)))
    rival.close()
    assert hall.table(idle).message_id == 22


def remind(hall):
    view = hall.holdem(ANN, BOB, buyin="200")
    (woken,) = hall.sweep(after=tables.REMINDER_SECONDS)
    assert woken.remind == hall.actor(view).user_id
    assert hall.do(deadlines.keep_reminder, view.table_id, 42)
    return view


def test_an_idle_player_is_reminded_once_and_the_reminder_goes_with_the_turn(hall):
    view = remind(hall)
    assert hall.sweep(after=30) == []
    assert hall.press(view, hall.actor(view), "call").spent_reminder_id == 42
    assert not hall.do(deadlines.keep_reminder, view.table_id, 43)


def test_the_reminder_of_a_member_who_deletes_their_data_is_removed(hall):
    hall.do(privacy.erase, hall.actor(remind(hall)).user_id)
    assert [woken.view.spent_reminder_id for woken in hall.sweep()] == [42]


FINDERS = {
    "click": lambda hall, view: hall.press(view, ANN, "stand"),
    "command": lambda hall, view: hall.open(ANN, "classroom"),
    "sweep": lambda hall, view: hall.sweep(after=60),
    "break": lambda hall, view: hall.do(privacy.exclude, ANN.user_id, 1),
}


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize("snapshot", [b"\xff{", b'{"format": 1, "game": {"kind": "snap"}}'])
def test_a_damaged_table_is_set_aside_and_refunded_and_others_go_on(hall, finder, snapshot):
    view, other = hall.shared_casino(), hall.open(BOB, "casino", NEXT_DOOR, bet="50", top=WINNING)
    hall.sql("UPDATE live_tables SET snapshot = :s WHERE id = :id", s=snapshot, id=view.table_id)
    assert hall.differences() == ()
    FINDERS[finder](hall, view)
    hall.press(other, BOB, "stand")
    assert (hall.chips(ANN), hall.chips(BOB)) == ((1000, 0), (1050, 0))
    assert hall.sql("SELECT table_id, snapshot FROM damaged_tables") == [(view.table_id, snapshot)]


def test_a_table_whose_timeout_fails_is_refunded_once_and_kept_a_week(hall, monkeypatch, caplog):
    view = hall.shared_casino()
    seed = hall.table(view).game.round.deck.seed
    monkeypatch.setattr(Casino, "timeout", lambda *_: 1 / 0)
    wake = partial(deadlines.wake, table_id=view.table_id, online_since=NOON, now=NOON + 60)
    assert len(list(filter(None, together(hall.database, [wake] * 4)))) == 1
    assert hall.chips(BOB) == (1000, 0)
    assert "ZeroDivisionError" in caplog.text
    assert seed not in caplog.text
    for days, kept in ((damage.KEPT_DAYS, 1), (damage.KEPT_DAYS + 1, 0)):
        hall.run(damage.purge, NOON + days * DAY)
        assert hall.count("damaged_tables") == kept


def test_damaged_settings_give_way_to_the_defaults_and_can_be_set_again(hall):
    hall.run(houses.change, GUILD, hints=False)
    view = hall.open(ANN, "casino", bet="50", top=WINNING)
    hall.sql("UPDATE houses SET settings = :settings", settings=b"\xff{")
    hall.press(view, ANN, "stand")
    assert hall.chips(ANN) == (1050, 0)
    assert hall.run(houses.change, GUILD, min_bet=20) == House(min_bet=20)
