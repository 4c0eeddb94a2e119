"""A full table's waiting list."""

import pytest

from engine.games.game import News
from engine.store import clocks
from engine.text.errors import Refused
from tests.support.english import rendered
from tests.support.holdem import Table, dealt


@pytest.fixture
def table():
    """Eight sit, and 8 and 9 wait."""
    return Table(10, buyin="1000")


def banner(table, player):
    return rendered(table.game.screen(player, table.context)).banner


def test_join_at_a_full_table_takes_a_place_in_line_and_no_chips(table):
    assert (table.game.waiting, table.wallets[9]) == ((8, 9), 5_000)
    assert "#2 on the waiting list" in banner(table, 9)
    assert table.screen.notes[-1].label == "Waiting list: {8}, {9}"
    assert table.news == []


def test_a_free_seat_is_held_for_the_next_in_line(table):
    table.press(3, "leave")
    assert table.news == [News("free seat", 8)]
    with pytest.raises(Refused, match="#2 on the waiting list"):
        table.press(9, "join")
    table.press(10, "join")
    table.press(8, "join")
    assert (table.game.waiting, table.stacks[8]) == ((9, 10), 1_000)
    assert len(table.news) == 1


@pytest.mark.parametrize("how", ["time", "stop-waiting", "dismiss"])
def test_it_passes_on_if_they_do_not_take_it(table, how):
    table.press(3, "leave")
    if how == "time":
        table.time_out(table.game.waits()[1])
    elif how == "dismiss":
        table.dismiss(8)
    else:
        table.press(8, how)
    assert (table.game.called, table.news[1:]) == ((9,), [News("free seat", 9)])


def test_moves_at_the_table_do_not_lengthen_the_hold():
    table = dealt(9).play("fold")
    table.next_hand().fold_out().press(3, "leave")
    first = clocks.for_waits([], table.game, 1, now=0)
    table.time_out().play("call")
    assert clocks.for_waits(first, table.game, 2, now=50)[1].deadline == 120


def test_nobody_is_called_to_a_locked_table(table):
    table.press(0, "lock")
    table.press(3, "leave")
    assert table.news == []
    assert table.press(0, "unlock").news == (News("free seat", 8),)


def test_a_computer_makes_way_for_a_friend():
    table = Table(computers=7, level="easy")
    table.press(0, "invite")
    table.press(1, "join")
    table.fold_out()
    assert table.news == [News("free seat", 1)]
    table.press(2, "join")  # between hands, at once
    table.press(1, "join")
    assert table.game.seated == {0, 1, 2}
