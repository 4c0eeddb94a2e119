from functools import partial

import pytest

from engine.games.blackjack.casino.game import Casino
from engine.games.game import LINGER_SECONDS, LOBBY_SECONDS, SOLO_SECONDS
from engine.games.guild_settings import GuildSettings
from engine.store import guild_settings, live_tables
from engine.store.db.connection import Connection
from engine.store.wallets import DAY
from engine.tables import play_move, privacy, quarantine, run_deadline
from tests.support.backend import (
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
from tests.support.together import together


def test_an_abandoned_hand_stands_and_is_not_refunded_and_its_table_goes(backend):
    backend.open(ANN, "casino", bet="100", top=LOSING)
    assert backend.sweep(after=SOLO_SECONDS - 1) == []
    assert len(backend.sweep(after=1)) == 1
    assert backend.chips(ANN) == (900, 0)
    backend.sweep(after=LINGER_SECONDS - 1)
    assert backend.count("live_tables") == 1
    assert backend.sweep(after=1) == []
    assert (backend.count("live_tables"), backend.count("seats")) == (0, 0)


def test_a_lobby_that_lapses_refunds_its_bets_and_goes_once_that_is_shown(backend):
    backend.open(ANN, "casino", bet="100", seats=2)
    (woken,) = backend.sweep(after=LOBBY_SECONDS)
    assert (woken.view.buttons, backend.chips(ANN)) == ((), (1000, 0))
    backend.sweep(after=live_tables.REPAINT_SECONDS)
    assert backend.count("live_tables") == 0


def test_a_closed_table_that_can_never_be_shown_goes_too(backend):
    view = backend.open(ANN, "casino", bet="100", seats=2)
    for _ in range(2):
        backend.now += 1000
        backend.do(run_deadline.wake, view.table_id, NOON)
    assert backend.count("live_tables") == 0


def test_an_abandoned_holdem_table_closes_and_pays_everyone(backend):
    backend.holdem(ANN, BOB, buyin="1000")
    backend.run_out_the_clocks()
    assert sorted([backend.chips(ANN), backend.chips(BOB)]) == [(995, 0), (1005, 0)]


def test_time_that_the_bot_was_down_counts_against_nobody(backend):
    view = backend.shared_casino()
    backend.restart(after=DAY)
    (woken,) = backend.sweep()
    assert (woken.view.turn, woken.view.deadline) == (view.turn, backend.now + 60)
    assert backend.sweep(after=59) == []
    backend.sweep(after=1)
    assert backend.actor(view) == BOB


def test_shuffling_and_other_members_leaving_buy_no_time(backend):
    for view, member, choice in (
        (backend.open(ANN, "classroom", NEXT_DOOR), ANN, "shuffle"),
        (backend.shared_casino(), BOB, "leave"),
    ):
        backend.now += 10
        assert backend.press(view, member, choice).deadline == view.deadline


def test_a_deadline_fires_once_however_many_sweep(backend):
    view = backend.shared_casino()
    wake = partial(run_deadline.wake, table_id=view.table_id, online_since=NOON, now=NOON + 60)
    assert len(list(filter(None, together(backend.database, [wake] * 4)))) == 1
    assert backend.actor(view) == BOB


def test_each_shard_is_given_its_own_servers_and_the_first_the_dms(backend):
    here, abroad, dm = (backend.open(ANN, "classroom", p).table_id for p in (HERE, ABROAD, DM))
    due = [
        {table for table, _ in backend.run(run_deadline.due, n, 2, NOON + DAY, 9)} for n in (0, 1)
    ]
    assert due == [{here, dm}, {abroad}]


def test_a_move_that_was_never_shown_is_woken_until_it_is(backend):
    view = backend.open(ANN, "classroom")
    moved = backend.do(play_move.play, click(view, ANN, "shuffle")).view
    backend.show(view)  # late news of the version before
    (woken,) = backend.sweep(after=live_tables.REPAINT_SECONDS)
    assert (woken.view.version, woken.view.shown) == (moved.version, False)
    assert backend.sweep(after=60) == []


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_marking_tables_as_shown_does_not_wait_for_one_that_is_in_play(backend):
    busy, idle = backend.open(ANN, "classroom"), backend.open(BOB, "classroom")
    marks = {busy.table_id: (1, 11), idle.table_id: (1, 22)}
    rival = Connection(backend.database)
    rival.run(
        lambda db: (
            live_tables.load(db, busy.table_id),
            backend.run(run_deadline.mark_shown, marks),
        )
    )
    rival.close()
    assert backend.table(idle).message_id == 22


def remind(backend):
    view = backend.holdem(ANN, BOB, buyin="200")
    (woken,) = backend.sweep(after=live_tables.REMINDER_SECONDS)
    assert woken.remind == backend.actor(view).user_id
    assert backend.do(run_deadline.keep_reminder, view.table_id, 42)
    return view


def test_an_idle_player_is_reminded_once_and_the_reminder_goes_with_the_turn(backend):
    view = remind(backend)
    assert backend.sweep(after=30) == []
    assert backend.press(view, backend.actor(view), "call").spent_reminder_id == 42
    assert not backend.do(run_deadline.keep_reminder, view.table_id, 43)


def test_the_reminder_of_a_member_who_deletes_their_data_is_removed(backend):
    backend.do(privacy.erase, backend.actor(remind(backend)).user_id)
    assert [woken.view.spent_reminder_id for woken in backend.sweep()] == [42]


FINDERS = {
    "click": lambda backend, view: backend.press(view, ANN, "stand"),
    "command": lambda backend, view: backend.open(ANN, "classroom"),
    "sweep": lambda backend, view: backend.sweep(after=60),
    "break": lambda backend, view: backend.do(privacy.exclude, ANN.user_id, 1),
}


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize("snapshot", [b"\xff{", b'{"format": 1, "game": {"kind": "snap"}}'])
def test_a_damaged_table_is_set_aside_and_refunded_and_others_go_on(backend, finder, snapshot):
    view, other = (
        backend.shared_casino(),
        backend.open(BOB, "casino", NEXT_DOOR, bet="50", top=WINNING),
    )
    backend.sql("UPDATE live_tables SET snapshot = :s WHERE id = :id", s=snapshot, id=view.table_id)
    assert backend.differences() == ()
    FINDERS[finder](backend, view)
    backend.press(other, BOB, "stand")
    assert (backend.chips(ANN), backend.chips(BOB)) == ((1000, 0), (1050, 0))
    assert backend.sql("SELECT table_id, snapshot FROM damaged_tables") == [
        (view.table_id, snapshot)
    ]


def test_a_table_whose_timeout_fails_is_refunded_once_and_kept_a_week(backend, monkeypatch, caplog):
    view = backend.shared_casino()
    seed = backend.table(view).game.round.deck.seed
    monkeypatch.setattr(Casino, "timeout", lambda *_: 1 / 0)
    wake = partial(run_deadline.wake, table_id=view.table_id, online_since=NOON, now=NOON + 60)
    assert len(list(filter(None, together(backend.database, [wake] * 4)))) == 1
    assert backend.chips(BOB) == (1000, 0)
    assert "ZeroDivisionError" in caplog.text
    assert seed not in caplog.text
    for days, kept in ((quarantine.KEPT_DAYS, 1), (quarantine.KEPT_DAYS + 1, 0)):
        backend.run(quarantine.purge, NOON + days * DAY)
        assert backend.count("damaged_tables") == kept


def test_damaged_settings_give_way_to_the_defaults_and_can_be_set_again(backend):
    backend.run(guild_settings.change, GUILD, hints=False)
    view = backend.open(ANN, "casino", bet="50", top=WINNING)
    backend.sql("UPDATE houses SET settings = :settings", settings=b"\xff{")
    backend.press(view, ANN, "stand")
    assert backend.chips(ANN) == (1050, 0)
    assert backend.run(guild_settings.change, GUILD, min_bet=20) == GuildSettings(min_bet=20)
