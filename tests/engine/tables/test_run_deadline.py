from functools import partial

import pytest

from engine.games.blackjack.casino.game import Casino
from engine.games.common import LINGER_SECONDS, LOBBY_SECONDS, SOLO_SECONDS
from engine.games.guild_settings import GuildSettings
from engine.store import live_tables, quarantined_tables, stats, wake_times
from engine.store.clocks import REMINDER_SECONDS
from engine.store.db.connection import Connection
from engine.store.schema import DAY
from engine.tables import privacy
from engine.tables.play_move import play_move
from engine.tables.run_deadline import keep_reminder, run_deadline
from tests.support.backend import (
    ANN,
    BOB,
    DM,
    GUILD,
    HERE,
    LOSING,
    NOON,
    OTHER_CHANNEL,
    OTHER_SERVER,
    WINNING,
    buttons_of,
    change_settings,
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
    (result,) = backend.sweep(after=LOBBY_SECONDS)
    assert (buttons_of(result.table), backend.chips(ANN)) == ((), (1000, 0))
    backend.sweep(after=live_tables.REDRAW_SECONDS)
    assert backend.count("live_tables") == 0


def test_a_closed_table_that_can_never_be_shown_goes_too(backend):
    table = backend.open(ANN, "casino", bet="100", seats=2)
    for _ in range(2):
        backend.now += LOBBY_SECONDS
        backend.do(run_deadline, table.table_id, NOON)
    assert backend.count("live_tables") == 0


def test_an_abandoned_holdem_table_closes_and_pays_everyone(backend):
    backend.holdem(ANN, BOB, buyin="1000")
    backend.run_out_the_clocks()
    assert sorted([backend.chips(ANN), backend.chips(BOB)]) == [
        (1000, 0),
        (1000, 0),
    ]  # a small blind each
    assert backend.count("history") == 4


def test_time_that_the_bot_was_down_counts_against_nobody(backend):
    table = backend.shared_casino()
    backend.restart(after=500)
    (result,) = backend.sweep()
    assert (result.table.game.turn, result.table.deadline) == (table.game.turn, backend.now + 60)
    backend.sweep(after=59)
    assert backend.actor(table) == ANN
    backend.sweep(after=1)
    assert backend.actor(table) == BOB


def test_shuffling_and_other_members_leaving_buy_no_time(backend):
    for table, member, choice in (
        (backend.open(ANN, "classroom", OTHER_CHANNEL), ANN, "shuffle"),
        (backend.shared_casino(), BOB, "leave"),
    ):
        backend.now += 10
        assert backend.press(table, member, choice).deadline == table.deadline


def test_a_deadline_fires_once_however_many_sweep(backend):
    table = backend.shared_casino()
    wake = partial(run_deadline, table_id=table.table_id, online_since=NOON, now=NOON + 60)
    assert len(list(filter(None, together(backend.database, [wake] * 4)))) == 1
    assert backend.actor(table) == BOB


def test_each_shard_is_given_its_own_servers_and_the_first_the_dms(backend):
    here, abroad, dm = (
        backend.open(ANN, "classroom", p).table_id for p in (HERE, OTHER_SERVER, DM)
    )
    due = [
        {table for table, *_ in backend.run(wake_times.due, n, 2, NOON + DAY, 9)} for n in (0, 1)
    ]
    assert due == [{here, dm}, {abroad}]


def test_a_move_that_was_never_shown_is_woken_until_it_is(backend):
    table = backend.open(ANN, "classroom")
    moved = backend.do(play_move, click(table, ANN, "shuffle")).table
    backend.show(table)  # late news of the version before
    (result,) = backend.sweep(after=live_tables.REDRAW_SECONDS)
    assert (result.table.version, result.table.shown) == (moved.version, table.version)
    assert backend.sweep(after=60) == []


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_marking_tables_as_shown_does_not_wait_for_one_that_is_in_play(backend):
    busy, idle = backend.open(ANN, "classroom"), backend.open(BOB, "classroom")
    marks = {busy.table_id: (1, 11), idle.table_id: (1, 22)}
    rival = Connection(backend.database)
    rival.run(
        lambda db: (
            live_tables.load(db, busy.table_id),
            backend.run(wake_times.mark_shown, marks),
        )
    )
    rival.close()
    assert backend.load(idle).message_id == 22


def remind(backend):
    table = backend.holdem(ANN, BOB, buyin="200")
    (result,) = backend.sweep(after=REMINDER_SECONDS)
    assert result.remind == (backend.actor(table).user_id,)
    assert backend.do(keep_reminder, table, 42)
    return table


def test_an_idle_player_is_reminded_once_and_the_reminder_goes_with_the_turn(backend):
    table = remind(backend)
    assert backend.sweep(after=30) == []
    assert backend.press(table, backend.actor(table), "call").stale_reminder_id == 42
    assert not backend.do(keep_reminder, table, 43)


def test_the_reminder_of_a_member_who_deletes_their_data_is_removed(backend):
    backend.do(privacy.erase, backend.actor(remind(backend)).user_id)
    assert [result.table.stale_reminder_id for result in backend.sweep()] == [42]


FINDERS = {
    "click": lambda backend, table: backend.press(table, ANN, "stand"),
    "command": lambda backend, table: backend.open(ANN, "classroom"),
    "sweep": lambda backend, table: backend.sweep(after=60),
    "break": lambda backend, table: backend.do(privacy.exclude, ANN.user_id, 1),
}


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize("snapshot", [b"\xff{", b'{"format": 1, "game": {"kind": "snap"}}'])
def test_a_damaged_table_is_set_aside_and_refunded_and_others_go_on(backend, finder, snapshot):
    table, other = (
        backend.shared_casino(),
        backend.open(BOB, "casino", OTHER_CHANNEL, bet="50", top=WINNING),
    )
    backend.sql(
        "UPDATE live_tables SET snapshot = :s WHERE id = :id", s=snapshot, id=table.table_id
    )
    assert backend.differences() == ()
    FINDERS[finder](backend, table)
    backend.press(other, BOB, "stand")
    assert (backend.chips(ANN), backend.chips(BOB)) == ((1000, 0), (1050, 0))
    assert backend.sql("SELECT table_id, snapshot FROM damaged_tables") == [
        (table.table_id, snapshot)
    ]


def test_a_table_whose_timeout_fails_is_refunded_once_and_kept_a_week(backend, monkeypatch, caplog):
    table = backend.shared_casino()
    seed = backend.load(table).game.round.deck.seed
    monkeypatch.setattr(Casino, "timeout", lambda *_: 1 / 0)
    wake = partial(run_deadline, table_id=table.table_id, online_since=NOON, now=NOON + 60)
    assert len(list(filter(None, together(backend.database, [wake] * 4)))) == 1
    assert backend.chips(BOB) == (1000, 0)
    assert "ZeroDivisionError" in caplog.text
    assert seed not in caplog.text
    for days, kept in ((quarantined_tables.KEPT_DAYS, 1), (quarantined_tables.KEPT_DAYS + 1, 0)):
        backend.run(quarantined_tables.purge, NOON + days * DAY)
        assert backend.count("damaged_tables") == kept


@pytest.mark.parametrize("faulty", [(Casino, "view"), (stats, "count")], ids=["view", "stats"])
def test_a_fault_that_is_not_the_tables_own_refunds_nothing(backend, monkeypatch, caplog, faulty):
    backend.open(ANN, "casino", bet="100", top=LOSING)
    with monkeypatch.context() as patch:
        patch.setattr(*faulty, lambda *_: 1 / 0)
        assert backend.sweep(after=SOLO_SECONDS) == backend.sweep(after=1) == []
    assert caplog.text.count("will be run again") == 1
    assert (backend.chips(ANN), backend.count("damaged_tables")) == ((900, 100), 0)
    backend.sweep(after=SOLO_SECONDS)
    assert backend.chips(ANN) == (900, 0)


def test_damaged_settings_give_way_to_the_defaults_and_can_be_set_again(backend):
    backend.run(change_settings, GUILD, hints=False)
    table = backend.open(ANN, "casino", bet="50", top=WINNING)
    backend.sql("UPDATE houses SET settings = :settings", settings=b"\xff{")
    backend.press(table, ANN, "stand")
    assert backend.chips(ANN) == (1050, 0)
    assert backend.run(change_settings, GUILD, min_bet=20) == GuildSettings(min_bet=20)
