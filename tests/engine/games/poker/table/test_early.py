"""Moves chosen before the turn, and more time in it."""

import pytest

from engine.games.game import Wait
from engine.text.errors import Refused
from tests.support.holdem import dealt


def choose(table, player, label):
    return table.press(player, table.seat_button(player, label).name)


def paid(table, player):
    deal = table.game.table.deal
    return 1_000 - deal.hand.players[deal.owners.index(player)].stack


@pytest.mark.parametrize(
    ("label", "move", "chips", "asked"),
    [
        ("Call 5", "call", 10, False),
        ("Call 5", "100", 5, True),
        ("Call any", "100", 100, False),
        ("Check/Fold", "call", 5, False),
    ],
)
def test_only_call_any_pays_a_raise(label, move, chips, asked):
    table = dealt()
    choose(table, 1, label)
    table.play(move)
    assert (paid(table, 1), table.actor == 1) == (chips, asked)


def test_a_call_that_crosses_with_a_raise_pays_nothing_and_call_any_pays():
    table = dealt()
    call, call_any = (table.seat_button(1, label).name for label in ("Call 5", "Call any"))
    table.play("100")
    with pytest.raises(Refused):
        table.press(1, call)
    assert (paid(table, 1), table.actor) == (5, 1)
    assert not table.press(1, call_any).quiet
    assert paid(table, 1) == 100


def test_check_fold_checks_when_that_is_free():
    table = dealt()
    choose(table, 2, "Check/Fold")
    assert table.play("call call").game.table.deal.contenders == [0, 1, 2]
    assert len(table.game.table.deal.hand.board) == 3


def test_it_ends_with_its_betting_round_and_so_does_its_button():
    table = dealt().play("call")
    late = table.seat_button(0, "Call any").name
    table.press(0, late)
    table.play("call check 50 call")
    assert (table.actor, paid(table, 0)) == (0, 10)
    with pytest.raises(Refused):
        table.press(0, late)


def test_a_second_press_undoes_it():
    table = dealt()
    for _ in range(2):
        choose(table, 1, "Call any")
    assert table.play("call").actor == 1


@pytest.mark.parametrize("label", ["Check/Fold", "Call any", "Call 5"])
def test_nobody_else_can_tell(label):
    table = dealt()

    def seen():
        game, context = table.game, table.context
        return [
            game.turn,
            game.waits()[0],
            table.screen,
            game.screen(0, context),
            table.seat_labels(2),
        ]

    before = seen()
    assert choose(table, 1, label).quiet
    assert seen() == before


def test_thirty_more_seconds_come_once_an_orbit_and_last_one_turn():
    table = dealt()
    table.press(0, "time")
    assert table.game.waits()[0] == Wait(90, 0, remind=True)
    assert table.play("call").game.waits()[0].seconds == 60
    offered = []
    for _ in range(2):  # the first of these hands is their big blind
        table.next_hand()
        while table.actor != 0:
            table.play("call")
        offered.append("time" in table.labels(0))
        if offered[-1]:
            table.press(0, "time")
    assert offered == [True, False]
