"""The dead button: the big blind visits every player in turn."""

import random

import pytest

from engine.games.poker.cash.change import IDLE_HANDS, IDLE_SECONDS
from engine.games.poker.table.seats import steps
from tests.support.holdem import Table, dealt


def positions(table):
    """The button, small and big blind, counting seats from 1. No small blind is None."""
    button, small, big = table.game.table.seats.positions
    posted = table.game.blinds[0] in table.game.table.deal.posted
    return button + 1, small + 1 if posted else None, big + 1


def big_blinds(table, hands):
    return [table.next_hand().game.table.deal.big_blind_owner for _ in range(hands)]


@pytest.mark.parametrize(
    ("seats", "goes", "following"),
    [
        (5, 2, [(2, 3, 4)]),
        (5, 3, [(2, None, 4), (3, 4, 5)]),
        (5, 4, [(2, 3, 5)]),
        (3, 1, [(3, 3, 2)]),
        (3, 2, [(3, 3, 1)]),
        (3, 3, [(2, 2, 1)]),
    ],
)
def test_the_rule_books_examples(seats, goes, following):
    table = dealt(seats)
    assert positions(table) == (1, 2, 3)
    table.fold_out().press(goes - 1, "leave")
    assert [positions(table.next_hand()) for _ in following] == following


def test_a_dead_button_is_shown_on_its_empty_seat():
    table = dealt(5).fold_out()
    table.press(1, "leave")
    seats = table.next_hand().screen.seats
    assert [row.label for row in seats] == ["{0}", "🔘", "{2}", "{3}", "{4}"]
    assert seats[1].note == "*empty seat*"


def test_leaving_and_joining_on_the_button_dodges_no_blind():
    table, hands, paid = dealt(4), dict.fromkeys(range(4), 0), dict.fromkeys(range(4), 0)
    for _ in range(40):
        deal = table.game.table.deal
        for owner in deal.owners:
            hands[owner] += 1
        paid[deal.big_blind_owner] += 1
        table.fold_out().press(deal.owners[-1], "leave")
        table.press(deal.owners[-1], "join")
        table.next_hand()
    assert list(paid.values()) == [10] * 4
    assert max(hands.values()) <= 40


@pytest.mark.parametrize(("away", "back"), [("sit-out", "sit-in"), ("leave", "join")])
def test_a_third_player_who_is_away_for_each_big_blind_gets_one_free_button(away, back):
    table, posted = dealt(3), []
    for _ in range(12):
        deal = table.game.table.deal
        if 0 in deal.owners:
            posted.append(abs(deal.posted[deal.owners.index(0)]))
        table.fold_out().press(0, away if 0 in deal.owners else back)
        table.next_hand()
    assert posted == [0, 0, 10, 10, 10, 10]


def test_a_walk_with_no_small_blind_has_no_pot_but_a_winner():
    table = dealt(5).fold_out()
    table.press(2, "leave")
    assert "Everyone folds to {3}" in table.next_hand().fold_out().screen.status
    assert "Everyone folds to" in table.results[-1][0].verdict
    assert table.next_hand().screen.notes[0].label == "Last hand: all folded to {3}."


def test_a_newcomer_waits_for_the_big_blind():
    table = dealt(4)
    table.press(4, "join")
    assert table.own(4).note == "You wait for the big blind."
    assert 4 not in table.next_hand().game.table.deal.owners
    assert table.next_hand().game.table.deal.big_blind_owner == 4


def test_a_newcomer_may_post_a_live_blind_and_has_the_option():
    table = dealt(4)
    table.press(4, "join")
    table.press(4, "post")
    deal = table.next_hand().game.table.deal
    assert (deal.owners, deal.posted, deal.actor) == ((2, 3, 4, 0, 1), (5, 10, -10, 0, 0), 4)
    assert ("check" in table.labels(4), deal.hand.pot) == (True, 25)


def test_nobody_is_dealt_in_from_the_button_to_the_small_blind():
    table = dealt(5).fold_out()
    for choice in ("leave", "join", "post"):
        table.press(2, choice)  # who has just had the big blind
    assert [2 in table.next_hand().game.table.deal.owners for _ in range(3)] == [False, False, True]


def test_with_two_in_play_a_newcomer_is_dealt_straight_in_and_in_the_big_blind_if_next():
    table = dealt(2)
    table.press(2, "join")
    assert "post" not in table.labels(2)
    assert positions(table.next_hand()) == (1, 2, 3)


def test_a_person_is_not_left_to_watch_computers():
    table = Table(2)
    for choice in ("add-computer", "add-computer", "add-computer", "start"):
        table.press(0, choice)
    table.press(2, "join")
    for player in (0, 1):
        table.press(player, "leave")
    assert 2 in table.next_hand().game.table.deal.owners


def test_sitting_out_takes_effect_from_the_very_next_hand_and_owes_the_missed_big_blind():
    table = dealt(5).play("fold")
    table.press(3, "sit-out")
    assert (big_blinds(table, 1), 3 in table.game.table.deal.owners) == ([4], False)
    table.press(3, "sit-in")
    assert big_blinds(table, 4) == [0, 1, 2, 3]
    assert table.game.table.seats.seat(3).stack == 1_000


def test_missing_only_a_small_blind_costs_nothing():
    table = dealt(5)
    table.press(2, "sit-out")
    assert positions(table.next_hand()) == (2, None, 4)
    table.press(2, "sit-in")
    deal = table.next_hand().game.table.deal
    assert (deal.owners[-1], deal.posted[-1]) == (2, 0)


@pytest.mark.parametrize(("wallet", "stack"), [(5_000, 900), (0, 900), (-300, 600), (-850, 50)])
def test_whoever_leaves_comes_back_with_their_stack_or_their_whole_wallet(wallet, stack):
    table = dealt(2, buyin="500").play("400 call")
    while table.game.table.running:
        table.play("fold")
    table.press(0, "leave")
    table.give(0, wallet + 900 - table.wallets[0])
    table.press(0, "join")
    assert table.stacks[0] == stack


def test_a_seat_is_freed_and_paid_after_ten_hands_out():
    table = dealt(8)
    table.press(3, "sit-out")
    for _ in range(IDLE_HANDS):
        assert 3 in table.next_hand().game.seated
    table.fold_out()
    assert (3 in table.game.seated, table.wallets[3]) == (False, 5_000)
    table.press(9, "join")


def test_or_after_ten_minutes_but_a_pause_does_not_count():
    table = dealt(4).fold_out()
    table.press(3, "sit-out")
    table.press(0, "pause")
    table.now += IDLE_SECONDS
    table.press(0, "resume")
    table.now += IDLE_SECONDS - 1
    assert 3 in table.next_hand().game.seated
    table.now += 1
    assert 3 not in table.play("fold").game.seated


@pytest.mark.parametrize("seed", range(40))
def test_nobody_skips_a_big_blind_or_pays_it_twice_running(seed):
    """Players come, go, sit out, post and bust at random."""
    luck = random.Random(seed)
    table, hands = dealt(luck.randint(2, 8), buyin="200", seed=str(seed), wallet=100_000), 0
    comings = ("join", "join", "leave", "sit-out", "sit-in", "sit-in", "rebuy", "post")
    while hands < 25 and not table.game.closed:
        player, name = luck.randrange(10), luck.choice(comings)
        assert table.game.screen(player, table.context).status
        if name in table.labels(player) and (name != "leave" or len(table.game.seated) > 1):
            table.press(player, name)
        elif table.game.table.running:
            table.play(
                "allin" if "allin" in table.labels(table.actor) and luck.random() < 0.1 else "fold"
            )
        elif table.game.deals_by_itself and luck.random() < 0.3:
            before = table.game
            check_the_deal(before.table, table.next_hand().game.table)
            hands += 1
    assert hands > 5


def check_the_deal(before, after):
    last, deal, (button, small, big) = before.seats.positions, after.deal, after.seats.positions
    payer, ready = deal.big_blind_owner, [seat for seat in before.seats if seat.ready]
    assert payer != before.deal.big_blind_owner
    skipped = [s.owner for s in ready if steps(last.big, s.place) < steps(last.big, big)]
    assert set(skipped) <= {before.deal.big_blind_owner}  # who came back to another place
    assert sorted(blind for blind in deal.posted if blind > 0) in ([2], [1, 2])
    waited_for = sum(not seat.owes_blind for seat in ready) >= 3
    for seat in ready:
        blind = dict(zip(deal.owners, deal.posted, strict=True)).get(seat.owner)
        if not (seat.owes_blind and waited_for):
            assert blind is not None
        elif blind is not None and seat.owner != payer:
            assert blind == -2
            assert steps(big, seat.place) < steps(big, button) <= steps(big, small)
