import numpy as np
import pytest

from benchmarks.computers import rivers
from benchmarks.computers.players import hard_ranges, quick_ranges
from engine.cards.reader import read_cards
from engine.games.poker.analysis import river
from engine.games.poker.analysis.analyse import CALL, FOLD, analyse
from engine.games.poker.analysis.cfr import Solver
from engine.games.poker.analysis.river_tree import Tree
from engine.games.poker.analysis.showdowns import Showdowns
from engine.games.poker.field import Field
from engine.games.poker.strategy.board import rank_holdings
from engine.games.poker.strategy.holdings import apart, holding
from tests.support.holdem import hand_of
from tests.support.questions import holdem

BOARD = "Ks7d2c9h3s"
CHECKED_DOWN = "25 c c c c c"


@pytest.mark.parametrize("board", [BOARD, "AsKsQsJsTs", "8s8d8c2s5s"])
def test_running_sums_give_what_comparing_every_pair_does(board):
    showdowns = Showdowns(read_cards(board))
    held = showdowns.holdings
    weights = np.random.default_rng(1).random((2, len(held)))
    scores, fits = rank_holdings(read_cards(board)).scores[held], apart()[np.ix_(held, held)]
    beaten, not_lost = showdowns.beaten(weights)
    assert showdowns.met(weights) == pytest.approx(weights @ fits)
    assert beaten == pytest.approx(weights @ (fits * np.less.outer(scores, scores)), abs=1e-9)
    assert not_lost == pytest.approx(weights @ (fits * np.less_equal.outer(scores, scores)))


@pytest.mark.parametrize("bet", [10, 20, 40])
def test_the_nuts_or_nothing_against_a_bluff_catcher_has_its_textbook_answer(bet, monkeypatch):
    monkeypatch.setattr("engine.games.poker.analysis.river_tree._SIZES", ((9,),))
    hand, showdowns = (
        hand_of([10 + bet] * 2, "c c c c c c", board=BOARD),
        Showdowns(read_cards(BOARD)),
    )
    nuts, air, catcher = (
        showdowns.holdings == holding(read_cards(c)) for c in ("KhKd", "5h4h", "QcQd")
    )
    solver = Solver(Tree(hand, None), showdowns, [1.0 * (nuts | air), 1.0 * catcher])
    solver.solve(400)
    bets = solver.tree.nodes[0].children.stop - 1
    calls = solver.tree.nodes[bets].children.stop - 1
    found = [
        solver.shares[row][held][0] for row, held in ((bets, nuts), (bets, air), (calls, catcher))
    ]
    assert found == pytest.approx([1, bet / (20 + bet), 20 / (20 + bet)], abs=0.02)


@pytest.mark.parametrize("field", [None, Field((50, 30, 20), (300, 2_000))])
def test_a_river_is_solved_to_half_a_percent_of_the_pot(field):
    hand = hand_of([1000, 600], "25 c c 20 c c 60 c", board=BOARD)
    solver = river.solved(hand, field, 0)
    assert 0 <= solver.exploitability(river.pot_worth(hand, field)) < 0.005


def test_a_best_response_wins_far_less_than_it_does_without_the_solver():
    (solved,), (quick,) = (rivers.given_away(t, 1, seed=2) for t in (hard_ranges, quick_ranges))
    assert 0 < solved < min(0.05, quick / 3)


@pytest.mark.parametrize("bet", [17, 50, 975])
def test_facing_any_bet_every_holding_is_advised_as_its_figures_say(bet):
    every = river.plays_of(hand_of([1000] * 2, f"{CHECKED_DOWN} {bet}", board=BOARD), None)
    assert every.needed == pytest.approx(bet / (50 + 2 * bet))
    margin, (folds, calls) = every.equities - every.needed, every.shares[:2] > 0
    assert not (folds & (margin > 0.03)).any()
    assert not (calls & (margin < -0.03)).any()
    assert (folds.any(), calls.any()) == (True, True)


def test_the_nuts_never_fold_and_the_worst_hand_never_calls():
    nuts, worst = (analyse(holdem(c, f"{CHECKED_DOWN} 50", BOARD).hand) for c in ("KhKd", "5h4h"))
    assert (FOLD in nuts.mix, CALL in worst.mix, nuts.figures.equity) == (
        False,
        False,
        pytest.approx(1),
    )


def test_one_question_has_one_answer_whatever_was_asked_before():
    hand = holdem("9c8c", f"{CHECKED_DOWN} c 30", BOARD).hand
    first = analyse(hand)
    river.plays_of.cache_clear()
    river.solved.cache_clear()
    analyse(holdem("AhAd", CHECKED_DOWN, BOARD).hand)
    assert analyse(hand) == first


def test_a_river_that_has_become_heads_up_is_solved_from_there():
    hand = holdem("KhQh", "c c c c c c c c c 20 f", BOARD, stacks=[1000] * 3).hand
    assert (analyse(hand).method, FOLD in analyse(hand).mix) == ("solver", False)
