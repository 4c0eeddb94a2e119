from itertools import combinations
from random import Random

import numpy as np
import pytest
from phevaluator import evaluate_cards

from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.coach.poker.odds import against_ranges
from engine.coach.poker.outs import outs
from engine.games.poker.equity import tally
from engine.games.poker.strategy.holdings import EVERY, holding

HANDS = (read_cards("AhKh"), read_cards("QsQc"))
ANY = np.ones(len(EVERY))


def range_of(weights):
    return sum(weight * (holding(read_cards(cards)) == EVERY) for cards, weight in weights.items())


def unseen(*groups):
    return [card for card in PACK if not any(card in group for group in groups)]


def test_ace_king_suited_against_queens_before_the_flop():
    assert tally(HANDS)[:3] == (1_712_304, [787_966, 917_606], 6_732)


def test_ace_king_suited_against_queens_on_a_flush_draw():
    assert tally(HANDS, read_cards("2h7hTd"))[:3] == (990, [539, 451], 0)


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


@pytest.mark.parametrize("board", ["", "2h7hTd", "2h7hTdKs", "AsAcAd9c9h"])
def test_equity_against_a_range_is_the_weighted_average_against_its_hands(board):
    hole, board = HANDS[0], read_cards(board)
    weights = {"QsQc": 3, "8d6d": 1, "Ah2c": 50}  # the last is impossible beside our ace
    exact = [tally((hole, read_cards(cards)), board).equities[0] for cards in ("QsQc", "8d6d")]
    share = against_ranges(hole, board, [range_of(weights)])
    assert share == pytest.approx(np.average(exact, weights=[3, 1]), abs=0.01)


def test_aces_lose_equity_as_more_hands_stay_in():
    for rivals, well_known in ((1, 0.852), (2, 0.734), (4, 0.559), (7, 0.388)):
        share = against_ranges(read_cards("AsAh"), (), [ANY] * rivals)
        assert share == pytest.approx(well_known, abs=0.02)


def test_a_board_that_plays_for_everyone_is_shared_equally():
    assert against_ranges(read_cards("2c3d"), read_cards("AsKsQsJsTs"), [ANY] * 3) == 0.25


def test_rivals_who_all_claim_the_same_two_cards_still_get_an_answer():
    aces = range_of({"AsAc": 1}) + 1e-12
    assert (
        0.1 < against_ranges(read_cards("KhKd"), (), [aces] * 3) < 0.583
    )  # its share against any three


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
