from itertools import combinations
from random import Random

import numpy as np
import pytest
from phevaluator import evaluate_cards

from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.coach.poker import equity
from engine.coach.poker.equity import against_random, tally
from engine.coach.poker.outs import outs
from engine.coach.poker.scores import numbers, scores
from engine.games.poker.ranking import best_rank

HANDS = (read_cards("AhKh"), read_cards("QsQc"))


def unseen(*groups):
    return [card for card in PACK if not any(card in group for group in groups)]


def test_ace_king_suited_against_queens_before_the_flop():
    assert tally(HANDS)[:3] == (1_712_304, [787_966, 917_606], 6_732)


def test_ace_king_suited_against_queens_on_a_flush_draw():
    assert tally(HANDS, read_cards("2h7hTd"))[:3] == (990, [539, 451], 0)


def test_the_tables_order_seven_cards_as_the_evaluator_does():
    chance = Random(1)
    # Short packs make the rare categories common.
    packs = [PACK, PACK[:26], PACK[:15], [card for card in PACK if card[0] in "A2345K"]]
    sevens = [chance.sample(pack, 7) for pack in packs for _ in range(5000)]
    cards = np.array([numbers(seven) for seven in sevens]).T
    scored = set(zip(scores(cards[:5], cards[5:, None])[0], map(best_rank, sevens), strict=True))
    in_order, ranks = zip(*sorted(scored), strict=True)
    assert len(set(in_order)) == len(scored)
    assert list(ranks) == sorted(set(ranks))
    assert len({rank.category for rank in ranks}) == 9


@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("players", [2, 3, 9])
def test_known_hands_are_tallied_as_phevaluator_tallies_them(players, board_size):
    cards = Random(players * board_size).sample(PACK, 2 * players + board_size)
    board = cards[:board_size]
    hands = [cards[at : at + 2] for at in range(board_size, len(cards), 2)]
    winners = []
    for rest in combinations(unseen(cards), 5 - board_size):
        ranks = [evaluate_cards(*hand, *board, *rest) for hand in hands]
        winners.append([seat for seat in range(players) if ranks[seat] == min(ranks)])
    counted = tally(hands, board)
    assert counted.boards == len(winners)
    assert counted.wins == [winners.count([seat]) for seat in range(players)]
    assert counted.ties == sum(len(seats) > 1 for seats in winners)
    shares = [sum(1 / len(seats) for seats in winners if seat in seats) for seat in range(players)]
    assert counted.equities == pytest.approx([share / len(winners) for share in shares])


@pytest.mark.parametrize("board", ["2h7hTdKs", "AsAcAd9c9h"])
def test_equity_against_one_random_hand_is_the_average_against_every_hand(board):
    hole, board = HANDS[0], read_cards(board)
    each = [tally((hole, other), board) for other in combinations(unseen(hole, board), 2)]
    share, deals, margin = against_random(hole, board, 1)
    assert share == pytest.approx(np.mean([counted.equities[0] for counted in each]))
    assert (deals, margin) == (sum(counted.boards for counted in each), None)


def test_a_sample_is_within_its_margin_of_the_exact_figure_about_19_times_in_20():
    hole, board = HANDS[0], read_cards("2h7hTd")
    exact = against_random(hole, board, 1).share
    samples = [equity._sample(numbers(hole), numbers(board), 1, Random(n)) for n in range(40)]
    errors = [abs(sample.share - exact) / sample.margin for sample in samples]
    assert sum(error <= 1 for error in errors) >= 35
    assert max(errors) > 0.5


def test_aces_lose_equity_as_more_hands_stay_in():
    for opponents, well_known in ((1, 0.852), (2, 0.734), (4, 0.559), (7, 0.388)):
        share, _, margin = against_random(read_cards("AsAh"), (), opponents)
        assert share == pytest.approx(well_known, abs=2 * margin)
        assert 0 < margin < 0.005


def test_a_board_that_plays_for_everyone_is_shared_equally():
    assert against_random(read_cards("2c3d"), read_cards("AsKsQsJsTs"), 3).share == 0.25


@pytest.mark.parametrize(
    ("hole", "board", "expected"),
    [
        ("AhKh", "2h7hTd", {"flush": 9, "pair": 6}),
        ("9h8h", "7h6h2c", {"straight flush": 2, "flush": 7, "straight": 6, "pair": 6}),
        ("7s7c", "7hKd2c", {"four of a kind": 1, "full house": 6}),
        ("AsKc", "Kd7h2c", {"three of a kind": 2, "two pairs": 3}),
        ("2s2c", "Kh9h7h4h", {"three of a kind": 1}),  # 2H puts a flush on the board
        ("2s2c", "5h6d7c8s", {"three of a kind": 2}),
        ("Ts2c", "5h6d7c8s", {"straight": 4, "pair": 6}),
        ("AsKs", "QsJsTs", {}),
    ],
)
def test_outs_improve_the_hand_and_not_only_the_board(hole, board, expected):
    found = outs(read_cards(hole), read_cards(board))
    assert [(category, len(cards)) for category, cards in found.items()] == list(expected.items())
