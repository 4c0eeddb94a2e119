"""The network again, compiled, for one spot at a time. A test holds it to the game's own."""

import numpy as np

from engine.games.poker.strategy.network import Weights
from engine.games.poker.strategy.spot import ACTIONS
from scripts.train.betting import compiled


@compiled
def policy_of(
    weights: Weights, features: np.ndarray, holdings: np.ndarray, legal: np.ndarray
) -> np.ndarray:
    """`run_network` and `softmax` for one spot, given the holdings' part of the first layer."""
    zero = np.float32(0)
    context = _times(np.maximum(_times(features, weights.spot), zero), weights.context)
    context = np.maximum(context, zero)
    first = _add_and_rectify(holdings.copy(), _times(context, weights.context_first))
    second = _add_and_rectify(first @ weights.first, _times(context, weights.context_second))
    logits, bias = second @ weights.second, _times(context, weights.context_logits)
    policy = np.zeros((ACTIONS, len(holdings)), np.float32)
    for hand in range(len(holdings)):
        top, total = np.float32(-1e30), zero
        for action in range(ACTIONS):
            if legal[action]:
                top = max(top, logits[hand, action] + bias[action])
        for action in range(ACTIONS):
            if legal[action]:
                # The floor keeps products clear of subnormal numbers, which are slow.
                gap = max(logits[hand, action] + bias[action] - top, np.float32(-14))
                policy[action, hand] = np.exp(gap)
                total += policy[action, hand]
        for action in range(ACTIONS):
            policy[action, hand] /= total
    return policy


@compiled
def _times(vector: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Faster than BLAS here, because most of the vector is zero."""
    product = np.zeros(matrix.shape[1], np.float32)
    for row in range(len(vector)):
        factor = vector[row]
        if factor != 0:
            for column in range(len(product)):
                product[column] += factor * matrix[row, column]
    return product


@compiled
def _add_and_rectify(rows: np.ndarray, bias: np.ndarray) -> np.ndarray:
    for row in range(len(rows)):
        for column in range(len(bias)):
            rows[row, column] = max(rows[row, column] + bias[column], np.float32(0))
    return rows
