"""Changed blinds last whole orbits."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from engine.text.errors import Refused
from tests.support.english import rendered
from tests.support.holdem import Table, dealt
from tests.support.saved_values import upgraded_game

SAVED_BY_6C1867D = Path(__file__).parents[4] / "fixtures" / "snapshot-1-new-blinds.json"


def big_blind(table):
    return table.game.table.deal.big_blind_owner, table.game.table.deal.blinds[1]


def next_big_blinds(table, hands):
    return [big_blind(table.next_hand()) for _ in range(hands)]


def note(table):
    return next((row.label for row in table.screen.notes if "linds" in row.label), None)


@pytest.mark.parametrize("hands_before", [0, 1])
def test_heads_up_a_host_who_times_the_blinds_pays_each_size_as_often(hands_before):
    table = dealt(2)
    paid = Counter([big_blind(table), *next_big_blinds(table, hands_before)])
    while paid.total() < 20:
        mine_is_next = big_blind(table)[0] == 0
        table.fold_out().press(0, "blinds", "1/50" if mine_is_next else "1/2")
        paid[big_blind(table.next_hand())] += 1
    assert paid[0, 50] > 0
    assert [paid[0, size] for size in (2, 10, 50)] == [paid[1, size] for size in (2, 10, 50)]


@pytest.mark.parametrize("players", range(2, 9))
def test_whenever_the_host_changes_them_everyone_pays_each_blind_equally_often(players):
    table, luck = dealt(players), Random(players)
    paid = {player: Counter() for player in range(players)}
    for _ in range(6 * players):
        deal = table.game.table.deal
        for owner, chips in zip(deal.owners, deal.posted, strict=True):
            paid[owner][chips] += 1
        table.press(0, "blinds", luck.choice(("2/4", "10/20", "25/50")))
        table.next_hand()
    assert len(paid[0]) > 4
    assert all(each == paid[0] for each in paid.values())


def test_the_table_says_when_they_begin_and_leaves_time_to_sit_out():
    table = dealt()
    table.press(0, "blinds", "25/50")
    assert note(table) == "Next orbit, from hand 4: blinds 25/50."
    assert table.fold_out().game.waits()[0].seconds == 4
    assert next_big_blinds(table, 2) == [(0, 10), (1, 10)]
    assert note(table) == "Next hand: blinds 25/50."
    assert table.fold_out().game.waits()[0].seconds == 8
    assert (table.next_hand().game.table.deal.posted, note(table)) == ((25, 50, 0), None)
    with pytest.raises(Refused, match="2 to 100"):
        table.press(0, "blinds", "499/500")


def test_a_change_in_a_later_orbit_waits_for_the_end_of_that_one():
    table = dealt()
    next_big_blinds(table, 4)
    table.press(0, "blinds", "50")
    assert next_big_blinds(table, 2) == [(1, 10), (2, 50)]


def test_a_change_can_be_taken_back_and_one_before_the_first_hand_does_not_wait():
    table = Table(2, buyin="1000")
    table.press(0, "blinds", "20")
    table.press(0, "start")
    table.press(0, "blinds", "50")
    table.press(0, "blinds", "20")
    assert (note(table), next_big_blinds(table, 2)) == (None, [(0, 20), (1, 20)])


@pytest.mark.parametrize("choice", ["leave", "sit-out"])
def test_they_begin_past_the_seat_of_a_player_who_has_gone(choice):
    table = dealt(4)
    table.press(0, "blinds", "50")
    table.next_hand().press(2, choice)
    assert "from hand 5:" in note(table)
    assert next_big_blinds(table, 3) == [(0, 10), (1, 10), (3, 50)]


def test_a_newcomer_takes_their_turn_in_the_orbit():
    table = dealt()
    table.press(0, "blinds", "50")
    table.press(3, "join")
    assert "from hand 5:" in note(table)
    assert next_big_blinds(table, 4) == [(3, 10), (0, 10), (1, 10), (2, 50)]


def test_a_host_who_leaves_and_joins_does_not_begin_a_new_orbit():
    table = dealt(2)
    table.press(0, "blinds", "50")
    table.fold_out().press(0, "leave")
    table.press(0, "join")
    assert "from hand 3:" in note(table)
    assert next_big_blinds(table, 2) == [(0, 10), (1, 50)]


@pytest.mark.parametrize("seed", range(6))
def test_what_the_table_says_comes_true_however_seats_change(seed):
    table, luck, changes = dealt(3), Random(seed), 0
    table.manager = 11
    for _ in range(80):
        table.fold_out().press(11, "blinds", luck.choice(("2", "4", "6")))
        player = luck.randrange(1, 7)
        moves = table.labels(player).keys() & {"join", "leave", "sit-in", "sit-out", "post"}
        table.press(player, luck.choice(sorted(moves)))
        if not table.game.table.seats.can_deal:
            continue
        said, before = note(table) or "", table.game.table.deal.blinds
        deal = table.next_hand().game.table.deal
        assert (deal.blinds != before) == said.startswith("Next hand")
        if f"from hand {deal.number + 1}:" in said:
            assert note(table).startswith("Next hand")
        elif "from hand" in said:
            assert note(table) == said
        changes += deal.blinds != before
    assert changes > 3


def test_a_change_that_the_last_release_promised_for_the_next_hand_is_kept():
    table = dealt()
    table.game = upgraded_game(SAVED_BY_6C1867D)
    assert note(table) == "Next hand: blinds 25/50."
    assert next_big_blinds(table, 1) == [(0, 50)]
    table.press(0, "blinds", "2")
    assert next_big_blinds(table, 3) == [(1, 50), (2, 50), (0, 2)]


@pytest.mark.parametrize("players", [3, 6])
@pytest.mark.parametrize(("away", "back"), [("sit-out", "sit-in"), ("leave", "join")])
def test_whoever_plays_at_high_blinds_and_misses_their_own_pays_it_later(players, away, back):
    table = dealt(players, blinds="25/50")
    last = table.game.table.deal.owners[0]  # the small blind, whose big blind ends the orbit
    next_big_blinds(table, players - 2)
    table.fold_out().press(0, "blinds", "1/2")
    table.press(last, away)
    assert big_blind(table.time_out())[1] == 2
    table.press(last, back)
    assert "an ante of 48" in str(rendered(table.game.screen(last, table.context)).notes)
    antes = []
    for _ in range(2 * players):
        deal = table.next_hand().game.table.deal
        antes += [(deal.owners[m.seat], m.amount) for m in deal.hand.moves if m.verb == "ante"]
    assert antes == [(last, 48)]


def test_nobody_owes_for_blinds_that_they_paid_or_never_played_at():
    table = dealt(4)
    table.press(0, "blinds", "25/50")
    next_big_blinds(table, 3)
    table.fold_out().press(3, "sit-out")
    assert big_blind(table.time_out())[1] == 50
    table.press(0, "blinds", "1/2")
    assert next_big_blinds(table, 3)[-1][1] == 2
    assert [account.owes for account in table.game.night.accounts] == [0] * 4
    assert not table.game.table.deal.hand.dead
