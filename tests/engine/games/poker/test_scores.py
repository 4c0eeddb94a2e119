from random import Random

import numpy as np
import pytest

from engine.cards.card import PACK
from engine.games.poker.ranking import best_rank
from engine.games.poker.scores import numbers, scores


def scored(hands):
    cards = np.array([numbers(hand) for hand in hands]).T
    return scores(cards[:-2], cards[-2:, None])[0]


def test_the_tables_order_five_six_and_seven_cards_together_as_the_evaluator_does():
    chance, found = Random(1), set()
    # Short packs make the rare categories common.
    packs = [PACK, PACK[:26], PACK[:15], [card for card in PACK if card[0] in "A2345K"]]
    for size in (5, 6, 7):
        hands = [chance.sample(pack, size) for pack in packs for _ in range(3000)]
        found |= set(zip(scored(hands), map(best_rank, hands), strict=True))
    in_order, ranks = zip(*sorted(found), strict=True)
    assert len(set(in_order)) == len(found)
    assert list(ranks) == sorted(set(ranks))
    assert len({rank.category for rank in ranks}) == 9


@pytest.mark.parametrize("size", [4, 8])
def test_any_other_number_of_cards_is_refused_and_not_misranked(size):
    with pytest.raises(ValueError, match=f"{size} cards"):
        scored([PACK[:size]])
