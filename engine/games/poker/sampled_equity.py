"""A hand's average share of the pot against unknown hands, from a sample of deals."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from engine.games.poker.betting.hand import Hand
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import numbers, others
from engine.games.poker.variant import KnownCards

_ANY_HAND = 0.04  # the weight of a rival's worst hand, where their best has 1: anyone may bluff


def sampled_equity(
    hand: Hand, seat: int, strengths: Sequence[float], deals: int, seed: int = 0
) -> float:
    """It reads no other seat's cards. There is one rival for each of `strengths`.

    At 0 a rival holds any cards. The higher it is, the likelier are those that suit the board.
    """
    hole = numbers(cast(KnownCards, hand.players[seat].hole))
    board, scores = numbers(cast(KnownCards, hand.board)), hand.variant.scoring().scores
    unseen = others(np.concatenate((hole, board)))
    shuffled = np.random.default_rng(seed).permuted(np.tile(unseen[:, None], deals), axis=0)
    to_come, dealt = np.split(shuffled, [FULL_BOARD - len(board)])
    theirs = dealt[: len(hole) * len(strengths)].reshape(len(hole), len(strengths), deals)
    boards = np.concatenate((np.tile(board[:, None], deals), to_come))
    own, rivals = scores(boards, hole[:, None, None])[0], scores(boards, theirs)
    shares = (own >= rivals.max(axis=0)) / (1 + (rivals == own).sum(axis=0))
    weights = np.ones(deals)
    for rival, strength in enumerate(strengths):
        if strength and len(board):
            (now,) = scores(board[:, None], theirs[:, rival, None])
            beaten = np.sort(now).searchsorted(now, side="right") / deals
            weights *= _ANY_HAND + (1 - _ANY_HAND) * beaten**strength
    return float(np.average(shares, weights=weights))
