"""Sitting out at the next big blind."""

from tests.support.holdem import dealt


def test_they_play_their_free_hands_and_pay_no_big_blind():
    table, hands = dealt(5), []  # player 2 has the first big blind
    table.press(0, "sit-out-at-blind")
    for _ in range(4):
        deal = table.next_hand().game.table.deal
        hands.append((0 in deal.owners, deal.big_blind_owner))
    assert hands == [(True, 3), (True, 4), (False, 1), (False, 2)]
    assert table.game.table.seats.seat(0).owes_blind


def test_a_second_press_undoes_it():
    table = dealt()
    table.press(0, "sit-out-at-blind")
    table.press(0, "stay-in")
    assert table.next_hand().game.table.deal.big_blind_owner == 0


def test_heads_up_no_hand_is_dealt_and_the_blind_waits_for_them():
    table = dealt(2)
    table.press(0, "sit-out-at-blind")
    assert not table.next_hand().game.in_round
    assert not table.game.closed
    table.press(0, "sit-in")
    assert table.time_out().game.table.deal.big_blind_owner == 0
