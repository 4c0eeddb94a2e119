"""Set every holding against a whole range on the river, in time that grows only linearly."""

import numpy as np

from engine.cards.card import PACK, Card
from engine.games.poker.strategy.board import rank_holdings
from engine.games.poker.strategy.holdings import HOLDINGS, Floats, possible


class Showdowns:
    """Each method takes rows of weights, by `holdings`, and leaves out those that share a card."""

    def __init__(self, board: tuple[Card, ...]) -> None:
        (unsorted,) = possible(board).nonzero()
        scores = rank_holdings(board).scores
        self.holdings = unsorted[scores[unsorted].argsort(kind="stable")]  # the weakest first
        scores, cards = scores[self.holdings], HOLDINGS[:, self.holdings]
        holds = (cards[:, :, None] == np.arange(len(PACK))).any(axis=0)
        self._holds = holds.astype(np.float32)
        # One running sum serves the whole range, and then each card's part of it.
        card_of, with_card = holds.T.nonzero()
        self._order = np.concatenate([np.arange(len(scores)), with_card])
        span = int(scores.max()) + 1
        keys = np.concatenate([scores, (card_of + 1) * span + scores[with_card]])
        groups = np.vstack([np.zeros_like(scores), (cards + 1) * span])
        self._starts = keys.searchsorted((np.arange(len(PACK)) + 1) * span)
        self._weaker = keys.searchsorted(groups + scores)
        self._no_stronger = keys.searchsorted(groups + scores, "right")

    def met(self, weights: Floats) -> Floats:
        met: Floats = weights.sum(axis=1, keepdims=True) - weights @ self._holds @ self._holds.T
        return met + weights

    def beaten(self, weights: Floats) -> tuple[Floats, Floats]:
        """The weight that each holding beats, and that it beats or ties."""
        sums = np.zeros((len(weights), len(self._order) + 1), dtype=weights.dtype)
        weights.take(self._order, axis=1).cumsum(axis=1, out=sums[:, 1:])
        before = sums[:, self._starts] @ self._holds.T

        def up_to(ends: Floats) -> Floats:
            every, first, second = (sums.take(end, axis=1) for end in ends)
            total: Floats = every - first - second + before
            return total

        return up_to(self._weaker), up_to(self._no_stronger) + weights
