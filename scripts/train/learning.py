"""A new network, and the policy gradient by which examples improve it."""

import numpy as np
from numpy.random import Generator

from engine.games.poker.strategy.board import BOARD_FEATURES, HOLDING_FEATURES
from engine.games.poker.strategy.network import Weights, run_network, softmax
from engine.games.poker.strategy.spot import ACTIONS, ALL_IN, Player, Spot, spot_features
from scripts.train.self_play import Examples

_CONTEXT, _FIRST, _SECOND = 128, 96, 64
_AT_ONCE = 24  # examples: few enough for their layers to stay in the processor's cache
# The plain policy gradient weighs each action by its share, so one that has died out never returns.
# Here the weight is a power of the share, and every action gets a small lift.
_POWER, _LIFT = 0.6, 0.001


def random_weights(luck: Generator) -> Weights:
    players = [Player(stack=100, bet=1), Player(stack=100, bet=1)]
    inputs = len(spot_features(Spot(), players, 1)) + BOARD_FEATURES

    def layer(rows: int, columns: int, gain: float) -> np.ndarray:
        spread: float = gain / rows**0.5
        return (spread * luck.normal(size=(rows, columns))).astype(np.float32)

    weights = Weights(
        spot=layer(inputs, _CONTEXT, 1.6),
        context=layer(_CONTEXT, _CONTEXT, 1.4),
        context_first=layer(_CONTEXT, _FIRST, 1),
        context_second=layer(_CONTEXT, _SECOND, 0.5),
        context_logits=layer(_CONTEXT, ACTIONS, 0.05),
        holding=layer(HOLDING_FEATURES, _FIRST, 1.4),
        first=layer(_FIRST, _SECOND, 1.4),
        second=layer(_SECOND, ACTIONS, 0.1),
    )
    weights.context_logits[:, ALL_IN] -= 0.05  # or the first steps would see little but all-ins
    return weights


def gradient(weights: Weights, examples: Examples, temperature: float) -> Weights:
    """Towards a mix whose odds are exp(value / temperature): an equilibrium as that nears 0."""
    total = Weights(*map(np.zeros_like, weights))
    count = examples.size[0]
    for start in range(0, count, _AT_ONCE):
        some = Examples(*(part[start : min(count, start + _AT_ONCE)] for part in examples))
        for whole, part in zip(total, _gradient(weights, some, temperature), strict=True):
            whole += part
    return total


def _gradient(weights: Weights, examples: Examples, temperature: float) -> Weights:
    layers = run_network(weights, examples.spots, examples.holdings)
    legal = examples.legal[:, None]
    policy = softmax(layers.logits, legal)
    log_policy = np.log(policy + 1e-20)
    advantage = examples.values - temperature * log_policy
    advantage -= (policy * advantage).sum(axis=2, keepdims=True)
    logits = (np.exp(_POWER * log_policy) * advantage + _LIFT) * legal
    logits *= examples.weights[:, :, None]
    logits -= policy * logits.sum(axis=2, keepdims=True)

    def rows(layer: np.ndarray) -> np.ndarray:
        return layer.reshape(-1, layer.shape[-1])

    def back(outputs: np.ndarray, matrix: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        slopes: np.ndarray = (rows(outputs) @ matrix.T).reshape(inputs.shape) * (inputs > 0)
        return slopes

    second = back(logits, weights.second, layers.second)
    first = back(second, weights.first, layers.first)
    to_first, to_second, to_logits = (layer.sum(axis=1) for layer in (first, second, logits))
    context = (
        back(to_first, weights.context_first, layers.context)
        + back(to_second, weights.context_second, layers.context)
        + back(to_logits, weights.context_logits, layers.context)
    )
    return Weights(
        spot=examples.spots.T @ back(context, weights.context, layers.spot),
        context=layers.spot.T @ context,
        context_first=layers.context.T @ to_first,
        context_second=layers.context.T @ to_second,
        context_logits=layers.context.T @ to_logits,
        holding=rows(examples.holdings).T @ rows(first),
        first=rows(layers.first).T @ rows(second),
        second=rows(layers.second).T @ rows(logits),
    )
