"""Scores for many Omaha hands at once: the best of exactly two hole cards and three shared."""

from collections.abc import Iterator
from math import comb

import numpy as np

from engine.games.poker.equity import Scores, Scoring, boards_from, choices
from engine.games.poker.scores import Numbers, scores


def _scores(boards: Numbers, holes: Numbers) -> Scores:
    threes, twos = boards[choices(len(boards), 3)], holes[choices(len(holes), 2)]
    # By the board's three, the hand's two, player and deal.
    best: Scores = scores(threes[:, :, None, None], twos[:, None]).max(axis=(0, 1))
    return best


def _on_every_board(holes: Numbers, board: Numbers, unseen: Numbers) -> Iterator[Scores]:
    if not len(board):
        return _before_the_flop(holes, unseen)
    return (_scores(boards, holes) for boards in boards_from(board, unseen))


def _before_the_flop(holes: Numbers, unseen: Numbers) -> Iterator[Scores]:
    """Each three cards are scored once, and a board takes the best of its ten threes.

    A board is a < b < c < d < e, as places in `unseen`. There is a batch for each e.
    """
    c, b, a = threes = choices(len(unseen), 3).astype(np.intp)
    abc = _scores(unseen[threes], holes).astype(np.int16)
    # By the highest card, player, the middle card and the lowest.
    by_card = np.zeros((len(unseen), len(abc), len(unseen), len(unseen)), dtype=np.int16)
    by_card[c, :, b, a] = abc.T
    fours = {}  # by its highest card: the best three among each four
    for e in range(3, len(unseen)):
        with_e, below = by_card[e], slice(comb(e, 3))
        pairs = (with_e[:, high[below], low[below]] for high, low in ((b, a), (c, a), (c, b)))
        fours[e] = np.maximum.reduce([abc[:, below], *pairs])
        batch = []
        for d in range(3, e):
            below = slice(comb(d, 3))
            best = np.maximum(fours[d], fours[e][:, below])
            for third in threes[:, below]:
                np.maximum(best, with_e[:, d].take(third, axis=1), out=best)
            batch.append(best)
        if batch:
            yield np.concatenate(batch, axis=1)


TWO_AND_THREE = Scoring(_scores, _on_every_board)
