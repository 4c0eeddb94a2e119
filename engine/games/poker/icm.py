"""The Independent Chip Model: what a stack is worth in prizes.

The model is a race in which each player finishes at a random time, sooner for a larger stack.
Summing over that time takes milliseconds for 64, where listing the orders would never end.
"""

from collections.abc import Sequence

import numpy as np

from engine.games.poker.strategy.holdings import Floats

_STEP, _EARLIEST = 0.25, -34  # in the logarithm of time


def prize_equities(stacks: Sequence[int], prizes: Sequence[float]) -> Floats:
    each_first = np.array([np.roll(stacks, -at) for at in range(len(stacks))], dtype=float)
    return first_equity(each_first, (), prizes)


def first_equity(stacks: Floats, others: Sequence[int], prizes: Sequence[float]) -> Floats:
    """For each row of `stacks`, what its first is worth. `others` are the same in every row."""
    total = stacks[0].sum() + sum(others)
    least = stacks[:, 0].min(initial=total, where=stacks[:, 0] > 0)
    times = np.exp(np.arange(_EARLIEST, np.log(40 * total / least), _STEP)) / total
    ahead = np.zeros((len(prizes), 1, len(times)))  # by how many others have finished by then
    ahead[0] = 1
    for stack in (*others, *stacks.T[1:]):
        finished = ahead * -np.expm1(-np.outer(stack, times))
        ahead = ahead - finished
        ahead[1:] += finished[:-1]
    pace = np.outer(stacks[:, 0], times)
    chances = _STEP * (ahead * (pace * np.exp(-pace))).sum(axis=2)
    equities: Floats = np.array(prizes, dtype=float) @ chances
    return equities
