"""The host's controls, and the night's result."""

import pytest

from engine.games.poker.cash.game import PAUSE_SECONDS
from engine.text.errors import Refused
from tests.support.holdem import QUEENS_JACKS_ACES, Table, dealt


def test_only_the_host_and_managers_have_them_and_the_role_passes_on_for_good():
    table = dealt()
    assert ["pause" in table.labels(player) for player in (0, 1, 7)] == [True, False, False]
    table.manager = 7
    assert {"cards", "pause", "remove-0"} <= set(table.labels(7))
    table.press(0, "leave")
    table.fold_out().press(0, "join")
    assert ["pause" in table.labels(player) for player in (0, 1, 2)] == [False, True, False]


def test_a_pause_stops_the_clock_and_the_dealing_but_not_for_ever():
    table = dealt()
    table.press(0, "pause")
    assert table.game.waits()[0].seconds == PAUSE_SECONDS
    table.press(0, "fold")
    table.press(1, "fold")
    with pytest.raises(Refused, match="paused"):
        table.press(1, "next")
    table.time_out()
    assert (table.game.table.deal.number, table.game.waits()[0].seconds) == (1, 4)


def test_a_hand_is_paused_only_once():
    table = dealt()
    for choice in ("pause", "resume", "pause"):
        table.press(0, choice)
    assert table.game.actor == 0
    assert table.fold_out().game.waits()[0].seconds == PAUSE_SECONDS


def test_a_locked_table_seats_nobody():
    table = dealt()
    table.press(0, "lock")
    with pytest.raises(Refused, match="locked"):
        table.press(5, "join")
    table.press(0, "unlock")
    table.press(5, "join")
    assert 5 in table.game.seated


@pytest.mark.parametrize("played", [False, True])
def test_a_removed_player_is_paid_and_cannot_come_back(played):
    table = dealt(4).play("fold") if played else Table(4, buyin="1000")
    table.press(0, "remove-3")
    assert table.wallets[3] == 5_000
    if played:
        table.fold_out()
    with pytest.raises(Refused, match="removed"):
        table.press(3, "join")


@pytest.mark.parametrize("move", ["allin", "100"])
def test_a_removed_players_hand_is_played_out_and_they_are_paid_what_it_wins(move):
    table = dealt().play(f"fold {move}")
    table.press(0, "remove-1")
    assert (table.actor, table.wallets[1]) == (2, 4_000)
    table.play("fold")
    assert (table.wallets[1], table.game.seated) == (5_010, {0, 2})


def test_the_night_ends_after_this_hand_with_a_result_that_adds_up_to_zero():
    table = dealt().play("100 fold fold")
    table.press(1, "rebuy")
    table.press(2, "leave")
    table.next_hand().press(0, "end")
    assert not table.game.closed
    screen = table.fold_out().screen
    assert (table.game.closed, sum(table.wallets.values())) == (True, table.total)
    assert [(row.label, row.note) for row in screen.seats] == [
        ("{0}", "**+20** · in 1,000, out 1,020"),
        ("{1}", "−10 · in 1,005, out 995"),
        ("{2}", "−10 · in 1,000, out 990"),
    ]
    assert screen.status.startswith("2 hands. The biggest pot was 25.")


def test_the_result_counts_computers_and_stacks_in_play_and_is_cut_to_fit():
    table = Table(computers=3, top=QUEENS_JACKS_ACES)
    table.press(0, "invite")
    for visitor in range(1, 25):
        table.press(visitor, "join")
        while visitor not in table.game.table.deal.owners:
            table.next_hand()
        table.fold_out().press(visitor, "leave")
    *lines, _ = table.ask(0, "results").text
    nets = [line.split(" · ")[0].split()[-1].strip("*").replace("−", "-") for line in lines]
    assert (len(lines), sum(int(net.replace(",", "")) for net in nets)) == (16, 0)


def test_computers_come_and_go_at_a_practice_table_only():
    assert "add-computer" not in dealt().labels(0)
    table = Table(2)
    for _ in range(6):
        table.press(0, "add-computer")
    assert "add-computer" not in table.labels(0)
    table.press(0, "start")
    table.press(0, "remove-Owl")
    assert (len(table.game.table.deal.owners), len(table.next_hand().game.table.deal.owners)) == (
        8,
        7,
    )


def test_a_table_with_computers_has_no_public_message_until_friends_are_invited():
    table = Table(computers=2)
    assert not table.game.has_public_message
    table.press(0, "invite")
    table.press(1, "join")
    assert (table.game.has_public_message, table.game.waits()[0].remind) == (True, True)
