"""Quick, rough measures of a hand for the computer players. Hints come from the coach."""

from collections.abc import Sequence

from engine.cards import PACK, Card, value
from engine.poker.ranking import CATEGORIES, best_rank

_STRAIGHT = CATEGORIES.index("straight")


def opening_equity(hole: Sequence[Card]) -> float:
    """The share of pots that two cards win against one random hand, to a few points."""
    high, low = sorted(map(value, hole), reverse=True)
    if high == low:
        return 0.51 + 0.029 * (high - 2)
    with_a_two = max(0.33, 0.345 + 0.027 * (high - 7))
    kicker = (low - 2) * (0.0105 + 0.001 * (14 - high))
    return with_a_two + kicker + 0.03 * (hole[0][1] == hole[1][1])


def share_beaten(hole: Sequence[Card], board: Sequence[Card], dice: bytes) -> float:
    """The share of other holdings that this one beats now. `dice` has a byte for each card."""
    seen = {*hole, *board}
    ring = [card for _, card in sorted(zip(dice, PACK, strict=False)) if card not in seen]
    ours = best_rank((*hole, *board))
    # Neighbours in a shuffled ring use every card equally, which steadies so small a sample.
    theirs = [
        best_rank((card, ring[at - gap], *board)) for gap in (1, 2) for at, card in enumerate(ring)
    ]
    return (sum(rank < ours for rank in theirs) + theirs.count(ours) / 2) / len(theirs)


def draw_outs(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """How many cards would complete a straight or flush that uses a hole card."""
    cards = (*hole, *board)
    if len(board) == 5 or best_rank(cards).strength >= _STRAIGHT:
        return 0
    suits = [card[1] for card in cards]
    flush = any(suits.count(card[1]) == 4 for card in hole)
    straights = len(_straight_fillers(cards) - _straight_fillers(board))
    return 9 + 3 * straights if flush else 4 * straights


def _straight_fillers(cards: Sequence[Card]) -> set[int]:
    values = set(map(value, cards))
    runs = ({14 if v == 1 else v for v in range(low, low + 5)} for low in range(1, 11))
    return {missing.pop() for run in runs if len(missing := run - values) == 1}
