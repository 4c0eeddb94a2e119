from random import Random

import pytest

from benchmarks.computers import all_ins
from engine.cards.reader import read_cards
from engine.games.poker.analysis import push_fold
from engine.games.poker.analysis.analyse import CALL, FOLD, analyse
from engine.games.poker.computers.levels import hard_mix, normal_mix
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.equity import tally
from engine.games.poker.field import Field
from engine.games.poker.strategy.holdings import CLASS, holding
from engine.games.poker.strategy.mix import Play, mix
from tests.support.questions import holdem

PRIZES = Field((50, 30, 20))


def test_heads_up_at_ten_big_blinds_is_nash():
    assert all_ins.heads_up_at_ten() == pytest.approx((58.3, 37.4), abs=0.7)


def test_the_table_of_matchups_agrees_with_every_board():
    aces, kings = read_cards("AsAh"), (read_cards(cards) for cards in ("KsKh", "KsKd", "KdKc"))
    exact = [tally((aces, each)).equities[0] for each in kings]
    meets, beats = push_fold._matchups()
    at = CLASS[holding(aces)], CLASS[holding(read_cards("KsKh"))]
    assert beats[at] / meets[at] == pytest.approx(
        (exact[0] + 4 * exact[1] + exact[2]) / 6, abs=0.003
    )


def test_no_advice_contradicts_its_figures():
    assert all_ins.contradictions(80, seed=5) == 0


@pytest.mark.parametrize(
    ("moves", "seats"),
    [("1000", 2), ("1000", 8), ("1000 f f f f", 6), ("25 1000", 2), ("25 1000 f f f f", 6)],
)
def test_queens_call_a_shove_of_100_big_blinds_and_jack_ten_does_not(moves, seats):
    queens, jack_ten = (
        analyse(holdem(c, moves, stacks=[1000] * seats).hand) for c in ("QsQh", "JsTh")
    )
    assert (queens.mix, jack_ten.mix) == ({CALL: 100}, {FOLD: 100})
    assert queens.figures.equity > queens.figures.needed + 0.05


def test_a_side_pot_is_won_against_only_those_who_are_in_it():
    # The short stack's flush has the main pot won. Top set is still far ahead for the side pot.
    hand = holdem("KdKc", "c c c 20 990", "Ks7s2s", stacks=[30, 1000, 1000]).hand
    assert analyse(hand).mix == {CALL: 100}


@pytest.mark.parametrize(
    "play",
    [
        hard_mix,
        *(lambda h, f, c=computer: normal_mix(h, f, c.leaning) for computer in COMPUTERS.values()),
    ],
)
def test_on_the_bubble_every_computer_folds_what_it_would_call_for_chips(play):
    hand = holdem("AsJh", "f 300 f", stacks=[120, 150, 30, 300]).hand
    assert (play(hand, None), play(hand, PRIZES)) == ({CALL: 100}, {FOLD: 100})
    assert play(hand.reveal(1, read_cards("AsAh")), PRIZES) == {CALL: 100}


def test_on_the_bubble_the_big_stack_pushes_more_and_the_middle_one_less():
    def pushed(stacks, field):
        solved = push_fold.solve(holdem("AsAh", "f", stacks=stacks).hand.seen_by(None), field)
        return solved.pushes[CLASS].mean()

    big, middle = [100, 100, 20, 400], [400, 400, 20, 100]
    assert pushed(big, PRIZES) > 1.5 * pushed(big, None)
    assert pushed(middle, PRIZES) < 0.7 * pushed(middle, None)


def test_a_raise_that_risks_the_prize_is_dropped_though_nobody_is_all_in():
    hand = holdem("4s4h", "f 20 f", stacks=[200, 160, 10, 600]).hand
    assert Play("raise", 160) in mix(hand)
    assert Play("raise", 160) not in hard_mix(hand, PRIZES)


def test_equal_prizes_leave_a_call_to_the_chips():
    hand = holdem("AsJh", "100", stacks=[100, 100]).hand
    assert analyse(hand, Field((1, 1))).figures == pytest.approx(analyse(hand).figures, abs=0.02)


@pytest.mark.parametrize("name", COMPUTERS)
def test_with_a_short_stack_normal_pushes_or_folds_whatever_its_leaning(name):
    luck, leaning = Random(1), COMPUTERS[name].leaning
    for cards, play in (("As5h", Play("raise", 100)), ("7s2h", FOLD)):
        hand = holdem(cards, "f f f f", stacks=[100, *luck.choices((100, 900), k=5)]).hand
        assert normal_mix(hand, None, leaning) == {play: 100}
