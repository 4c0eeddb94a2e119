import json
from itertools import combinations_with_replacement, product

import pytest

from engine.coach.blackjack.values import best_move, busting_cards, move_values, shortfall
from engine.games.blackjack.points import pips, total
from tests.support import blackjack_oracle as oracle
from tests.support.questions import casino, classroom, ranks, simple
from tests.support.reference import reference

KINDS = ("A", *map(str, range(2, 11)))


def test_every_reference_hand_is_valued_within_its_tolerance():
    published = json.loads(reference("blackjack_ev.json").read_text())
    assert len(published["hands"]) == 27
    for hand in published["hands"]:
        values = move_values(casino(" ".join(hand["player"]), hand["upcard"]))
        assert values.keys() == hand["ev"].keys()
        assert best_move(values) == hand["best"], hand
        for move, expected in hand["ev"].items():
            tolerance = published["tolerance"]["split" if move == "split" else "other"]
            assert values[move] == pytest.approx(expected, abs=tolerance), (hand, move)


def test_best_play_wins_simple_as_often_as_the_rules_say():
    chance = 0
    for first, second in combinations_with_replacement(KINDS, 2):
        ways, other_ways = (16 if kind == "10" else 4 for kind in (first, second))
        dealt = ways * (ways - 1 if first == second else 2 * other_ways) / (52 * 51)
        question = simple(f"{first} {second}")
        points = total(question.hand, ace=11)
        chance += dealt * (max(move_values(question).values()) if points < 21 else points == 21)
    assert f"{chance:.7%}" == "51.2126146%"


def test_the_house_edge_is_the_published_one_when_the_dealer_hits_soft_17():
    edge = 0
    for (first, second), upcard in product(combinations_with_replacement(KINDS, 2), KINDS):
        shoe = dict.fromkeys(KINDS, 24) | {"10": 96}
        dealt = 1 if first == second else 2
        for kind in (first, second, upcard):
            dealt *= shoe[kind] / sum(shoe.values())
            shoe[kind] -= 1
        natural = {"A": shoe["10"], "10": shoe["A"]}.get(upcard, 0) / sum(shoe.values())
        if (first, second) == ("A", "10"):
            edge -= dealt * (1 - natural) * 1.5
        else:
            best = max(move_values(casino(f"{first} {second}", upcard, hits_soft_17=True)).values())
            edge += dealt * (natural - (1 - natural) * best)
    assert f"{edge:.4%}" == "0.5272%"  # computed by possibly-wrong/blackjack


@pytest.mark.parametrize(
    "question",
    [
        casino("A 7", "A", hits_soft_17=True),
        casino("10 3", "6", hits_soft_17=True, gone="A A A 5"),
        casino("5 4 3", "10", gone="10 J Q K A 2 7"),
        casino("9 9", "9"),
        casino("9 9", "A", gone="9 4", hands=2),
        casino("9 9", "8", gone="9 9 K", hands=3),
        casino("10 10", "7", gone="A"),
        casino("9 9", "10", gone="9 " * 21),
        casino("9 9", "10", gone="9 " * 22),
        casino("10 2", "7", gone="A 2 " * 23),
    ],
)
def test_casino_values_match_the_plain_recursion(question):
    hand = [pips(card) for card in question.hand]
    seen = map(pips, (*question.hand, question.upcard, *question.gone))
    recursion = oracle.Casino(pips(question.upcard), question.hits_soft_17)
    expected = recursion.values(hand, oracle.shoe_without(seen, 6), question.hands)
    assert move_values(question) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("hand", ["A 2", "10 6", "2 2 2 2 3", "3 3 3 3 2 2"])
def test_simple_values_match_the_plain_recursion(hand):
    cards = [pips(card) for card in ranks(hand)]
    expected = oracle.Simple().values(cards, oracle.shoe_without(cards, 1))
    assert move_values(simple(hand)) == pytest.approx(expected, abs=1e-12)


def test_only_the_moves_on_offer_are_valued():
    values = move_values(casino("5 6", "6", moves=("hit", "stand")))
    assert (values.keys(), best_move(values)) == ({"hit", "stand"}, "hit")


def test_insurance_is_valued_from_the_tens_still_unseen():
    values = move_values(casino("10 K", "A", moves=("insure", "decline"), gone="Q 5"))
    assert values == pytest.approx({"decline": 0, "insure": (2 * 93 - 214) / 307 / 2})


def test_insurance_is_best_once_over_a_third_of_the_unseen_cards_are_tens():
    def advised(small_cards):
        return move_values(casino("2 3", "A", moves=("insure", "decline"), gone="4 " * small_cards))

    assert best_move(advised(20)) == "decline"
    assert shortfall(advised(21), "insure") == shortfall(advised(21), "decline") == 0
    assert best_move(advised(22)) == "insure"


def test_classroom_counts_an_ace_as_one_and_leaves_out_the_cards_seen():
    assert busting_cards(classroom("A 10")) == (0, 50)
    assert busting_cards(classroom("10 2")) == (15, 50)
    assert busting_cards(classroom("10 K", gone=ranks("A 5"))) == (45, 48)
