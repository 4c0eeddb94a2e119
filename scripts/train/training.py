"""The training loop. A seed and a number of steps decide its result."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.random import Generator

from engine.games.poker.strategy.network import Weights
from scripts.train.deals import deals_on_one_board
from scripts.train.learning import gradient, random_weights
from scripts.train.optimiser import Optimiser
from scripts.train.self_play import empty_examples, empty_tree, play

WORKERS, BOARDS, DEALS_A_BOARD = 2, 5, 4  # each worker plays that many boards for a step
_MOST_EXAMPLES = 2_000
_RATE = 2e-3
# A temperature keeps close actions mixed. Without one, self-play goes round in circles.
_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 0.04, 0.008  # as shares of the pot
_AVERAGED = 0.06  # the result is a running mean over about this share of the steps


class _Worker:
    def __init__(self, weights: Weights, luck: Generator) -> None:
        self._weights, self._luck = weights, luck
        self._tree, self._examples = empty_tree(), empty_examples(weights, _MOST_EXAMPLES)

    def gradient(self, temperature: float) -> Weights:
        self._examples.size[0] = 0
        for _ in range(BOARDS):
            for deal in deals_on_one_board(self._luck, DEALS_A_BOARD):
                self._tree.spots[0] = self._tree.players[0] = 0
                play(deal, self._weights, self._tree, self._examples, self._luck)
        return gradient(self._weights, self._examples, temperature)


def train(seed: int, steps: int) -> Iterator[Weights]:
    """The averaged weights after each step."""
    luck = np.random.default_rng(seed)
    weights = random_weights(luck)
    average = Weights(*map(np.copy, weights))
    workers = [_Worker(weights, own) for own in luck.spawn(WORKERS)]
    optimisers = [Optimiser(matrix) for matrix in weights]
    with ThreadPoolExecutor(WORKERS) as pool:
        for step in range(1, steps + 1):
            temperature, rate = _schedule(step, steps)
            parts = pool.map(partial(_Worker.gradient, temperature=temperature), workers)
            slopes = map(sum, zip(*parts, strict=True))
            list(pool.map(partial(Optimiser.climb, rate=rate), optimisers, slopes))
            for mean, now in zip(average, weights, strict=True):
                mean += min(1, 1 / (_AVERAGED * step)) * (now - mean)
            yield average


def _schedule(step: int, steps: int) -> tuple[float, float]:
    """The temperature and the learning rate."""
    left = 1 - step / steps
    heat = max(0.0, 1 - (1 - left) / 0.7) ** 2
    temperature = _LAST_TEMPERATURE * (_FIRST_TEMPERATURE / _LAST_TEMPERATURE) ** heat
    return temperature, _RATE * min(1, step / 50) * (0.02 + left**1.3)
