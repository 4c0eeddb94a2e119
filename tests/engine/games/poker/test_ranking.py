import json
import random
from collections import Counter
from itertools import combinations, pairwise, repeat, starmap

import pytest
from phevaluator import Card, _pheval, evaluate_cards

from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.games.poker.hand_names import describe
from engine.games.poker.ranking import best_rank, rank
from engine.text.languages import english
from tests.support.reference import reference

STANDARD_COUNTS = {
    "straight flush": 40,
    "four of a kind": 624,
    "full house": 3_744,
    "flush": 5_108,
    "straight": 10_200,
    "three of a kind": 54_912,
    "two pairs": 123_552,
    "pair": 1_098_240,
    "high card": 1_302_540,
}


@pytest.fixture(scope="module")
def scores():
    """phevaluator's score for each of the 2,598,960 hands, from 1 (the best) to 7,462."""
    # Its public wrapper would take longer than the evaluator under test.
    return list(starmap(_pheval.evaluate_5cards, combinations(map(Card.to_id, PACK), 5)))


def sweep(scores, ranking):
    """Rank every hand. Returns our rank for each score, the best first, and the category counts."""
    tally = Counter(zip(scores, map(rank, combinations(PACK, 5), repeat(ranking)), strict=True))
    assert len(tally) == 7_462, "hands that phevaluator ties must tie"
    counts = Counter()
    for (_, ranked), hands in tally.items():
        counts[ranked.category] += hands
    return [ranked for _, ranked in sorted(tally)], counts


def test_every_hand_is_counted_and_ordered_as_phevaluator_has_it(scores):
    ranks, counts = sweep(scores, "standard")
    assert counts == STANDARD_COUNTS
    assert all(better > worse for better, worse in pairwise(ranks))


def test_under_category_every_hand_ties_with_its_own_kind_and_no_other(scores):
    ranks, counts = sweep(scores, "category")
    assert counts == {**STANDARD_COUNTS, "royal flush": 4, "straight flush": 36}
    assert ranks == sorted(ranks, reverse=True)
    assert len(set(ranks)) == 10


def interview_by_the_rules(hand):
    values = sorted(("23456789TJQKA".index(card[0]) for card in hand), reverse=True)
    if len({card[1] for card in hand}) == 1:
        return 4, values
    for size in (3, 2, 1):
        if groups := [value for value in values if values.count(value) >= size]:
            for _ in range(size):
                values.remove(groups[0])
            return size, [groups[0], *values]
    raise AssertionError


def test_under_interview_every_hand_is_counted_and_ordered_as_the_rules_say(scores):
    ranks, counts = sweep(scores, "interview")
    assert counts == {
        "flush": 5_148,
        "three of a kind": 59_280,
        "pair": 1_221_792,
        "high card": 1_312_740,
    }
    examples = dict(zip(scores, combinations(PACK, 5), strict=True))
    expected = [interview_by_the_rules(examples[score]) for score in sorted(examples)]
    in_order = [ranked for _, ranked in sorted(zip(expected, ranks, strict=True))]
    assert all(worse < better for worse, better in pairwise(in_order))


@pytest.mark.parametrize("size", [6, 7])
def test_the_best_five_of_more_cards_agree_with_phevaluator(size):
    chance = random.Random(size)
    # Short packs make the rare hands common: quads, two sets, wheels and long flushes.
    packs = [
        PACK,
        PACK[:26],
        *([c for c in PACK if c[0] in r] for r in ("A23456", "9TJQKA", "27K")),
    ]
    categories = set()
    for pack in packs:
        for _ in range(2_000):
            cards = chance.sample(pack, size)
            five = min(combinations(cards, 5), key=lambda five: evaluate_cards(*five))
            assert best_rank(cards) == rank(five)
            categories.add(best_rank(cards).category)
    assert categories == set(STANDARD_COUNTS)


def test_the_exercism_cases_pick_the_same_best_hands():
    cases = json.loads(reference("exercism_poker.json").read_bytes())["cases"]
    assert len(cases) == 39
    for case in cases:
        ranks = {hand: rank(read_cards(hand)) for hand in case["input"]["hands"]}
        best = [hand for hand in ranks if ranks[hand] == max(ranks.values())]
        assert best == case["expected"], case["description"]


@pytest.mark.parametrize(
    ("hand", "ranking", "words"),
    [
        ("AS KS QS JS TS", "category", "a royal flush"),
        ("AS KS QS JS TS", "interview", "a flush, Ace high"),
        ("AS 2S 3S 4S 5S", "standard", "a straight flush, 5 high"),
        ("6S 6H 6D 6C 5S", "standard", "four of a kind, Sixes"),
        ("9S 9H 9D 4C 4S", "standard", "a full house, Nines over Fours"),
        ("9S 9H 9D 4C 4S", "interview", "three of a kind, Nines"),
        ("6S 7H 8D 9C TS", "standard", "a straight, 10 high"),
        ("4S 4H KD KC TS", "standard", "two pairs, Kings and Fours"),
        ("4S 3H KD KC TS", "category", "a pair of Kings"),
        ("QS KH AD 2C 3S", "standard", "high card, Ace"),
    ],
)
def test_a_hand_is_described_in_a_players_words(hand, ranking, words):
    assert english(describe(read_cards(hand), ranking)) == words
