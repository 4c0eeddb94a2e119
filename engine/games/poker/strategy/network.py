"""The network: from a spot and a holding to each action's logit.

Two layers read the spot and the board, once. Two more join that to each holding, so a whole range
costs little more than its own rows.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.poker.strategy.holdings import Floats


class Weights(NamedTuple):
    """Each is inputs by outputs. The spot's first feature is always 1, so none needs a bias."""

    spot: Floats
    context: Floats
    context_first: Floats
    context_second: Floats
    context_logits: Floats
    holding: Floats
    first: Floats
    second: Floats


class Layers(NamedTuple):
    spot: Floats
    context: Floats
    first: Floats
    second: Floats
    logits: Floats


@cache
def shipped_weights() -> Weights:
    """In double precision, so that no machine's rounding changes a share."""
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return Weights(**{name: w.astype(np.float64) for name, w in np.load(file).items()})


def run_network(weights: Weights, spots: Floats, holdings: Floats) -> Layers:
    """`spots` is by spot and feature, and `holdings` by spot, holding and feature."""
    spot = np.maximum(spots @ weights.spot, 0)
    context = np.maximum(spot @ weights.context, 0)

    def layer(inputs: Floats, own: Floats, from_context: Floats) -> Floats:
        outputs: Floats = (inputs.reshape(-1, len(own)) @ own).reshape(*inputs.shape[:2], -1)
        outputs += (context @ from_context)[:, None]
        return outputs

    first = layer(holdings, weights.holding, weights.context_first)
    second = layer(np.maximum(first, 0, out=first), weights.first, weights.context_second)
    logits = layer(np.maximum(second, 0, out=second), weights.second, weights.context_logits)
    return Layers(spot, context, first, second, logits)


def softmax(logits: Floats, legal: NDArray[np.bool_]) -> Floats:
    """Along the last axis, with no share for an action that is not legal."""
    logits = np.where(legal, logits, -np.inf)
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
