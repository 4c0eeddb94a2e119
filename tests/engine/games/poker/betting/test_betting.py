"""The betting rules and the pots, case by case."""

import pytest

from engine.games.poker.betting.hand import IllegalMove
from engine.games.poker.betting.pots import finishing_stacks, pots
from tests.support.holdem import hand_of, shares

DRY_BOARD = "2c 3d 8h 9s Kd"
ROYAL_BOARD = "As Ks Qs Js Ts"
CHECKED_DOWN = "c c " * 3


def test_a_short_all_in_wins_only_the_main_pot():
    holes = ["Ah Ad", "Qh Qd", "Jh Jd"]
    hand = hand_of([50, 500, 500], f"200 c c {CHECKED_DOWN}", holes=holes, board=DRY_BOARD)
    assert shares(hand) == [{0: 150}, {1: 300}]


def test_each_of_three_pots_can_have_its_own_winner():
    holes = ["Ah Ad", "Qh Qd", "Jh Jd", "Th Td"]
    hand = hand_of([50, 120, 300, 400], "300 c c c", holes=holes, board=DRY_BOARD)
    assert shares(hand) == [{0: 200}, {1: 210}, {2: 360}]
    assert finishing_stacks(hand) == [200, 210, 360, 100]


def test_a_folded_seats_chips_stay_in_the_pots_that_it_paid_into():
    hand = hand_of([50, 500, 500, 500], "100 c c c 100 c f", board="2c 3d 8h")
    assert pots(hand) == [(200, (0, 1, 2)), (350, (1, 2))]


@pytest.mark.parametrize(("rival", "stacks"), [("Kh Kc", [110, 90]), ("5d 6s", [90, 110])])
def test_the_wheel_beats_three_kings_and_loses_to_a_six_high_straight(rival, stacks):
    holes = ["As 5c", rival]
    hand = hand_of([100, 100], f"c c {CHECKED_DOWN}", holes=holes, board="2c 3d 4h 9s Kd")
    assert finishing_stacks(hand) == stacks


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    holes = ["2h 2d", "3h 3d", "4h 4d"]
    hand = hand_of([100] * 3, f"c f c {CHECKED_DOWN}", holes=holes, board=ROYAL_BOARD)
    assert shares(hand) == [{1: 13, 2: 12}]


def test_short_all_ins_do_not_reopen_the_betting():
    # A is all-in for 40, B calls, C is all-in for 55 and D calls.
    hand = hand_of([500, 500, 40, 500, 55, 500], "40 c 55 c f f")
    assert (hand.actor, hand.to_call(3), hand.raises()) == (3, 15, range(0))
    with pytest.raises(IllegalMove, match="does not reopen"):
        hand.raise_to(200)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it():
    hand = hand_of([500, 500, 500, 55, 70], "40 55 70 c f")
    assert (hand.actor, hand.raises()) == (2, range(100, 501))


def test_a_raise_is_at_least_the_last_full_raise():
    assert hand_of([500] * 3).raises()[0] == 20
    assert hand_of([500] * 3, "35").raises()[0] == 60
    with pytest.raises(IllegalMove, match="between 60 and 500"):
        hand_of([500] * 3, "35 59")


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    hand = hand_of([100, 100])
    assert ([player.bet for player in hand.players], hand.actor) == ([10, 5], 1)
    assert hand_of([100, 100], "c c", board=DRY_BOARD).actor == 0


def test_an_uncalled_bet_is_returned_and_the_winner_is_not_shown():
    hand = hand_of([100] * 3, "80 f f")
    assert (hand.pot, finishing_stacks(hand), hand.shown) == (25, [95, 90, 115], [])


def test_a_small_blind_that_covers_an_all_in_big_blind_has_nothing_to_decide():
    hand = hand_of([3, 100])
    assert hand.betting_done
    assert [player.stack for player in hand.players] == [0, 97]
