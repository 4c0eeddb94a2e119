"""How a pool is shared: by place, or by the Independent Chip Model."""

from collections.abc import Sequence

# By the fewest entries: each place's share, in thousandths.
_SHARES = {
    46: (300, 200, 120, 100, 80, 65, 55, 45, 35),
    28: (370, 220, 150, 110, 80, 70),
    18: (400, 300, 200, 100),
    7: (500, 300, 200),
    5: (650, 350),
    0: (1000,),
}


def paid_places(entries: int, players: int) -> int:
    """Re-entries can bring more entries than there are players to pay."""
    return len(_shares(entries)[:players])


def prizes(pool: int, entries: int, players: int) -> list[int]:
    """Each is rounded down, and the rest goes to first."""
    lower = [pool * share // 1000 for share in _shares(entries)[1:players]]
    return [pool - sum(lower), *lower]


def icm(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Each stack's share, rounded down. The rest goes to the largest.

    The model is a race in which each player finishes at a random time, sooner for a larger stack.
    Summing over that time takes milliseconds for 64, where listing the orders would never end.
    """
    import numpy as np

    step, count = 0.2, len(stacks)
    times = np.exp(np.arange(-36, np.log(40 * sum(stacks) / min(stacks)), step))
    paces = np.outer([stack / sum(stacks) for stack in stacks], times)
    ahead = np.zeros((len(prizes), *paces.shape))  # by how many others have finished by then
    ahead[0] = 1
    for other, pace in enumerate(paces):
        finished = ahead * np.outer(np.arange(count) != other, -np.expm1(-pace))
        ahead -= finished
        ahead[1:] += finished[:-1]
    chances = step * (ahead * paces * np.exp(-paces)).sum(axis=2)
    shares = [int(worth + 1e-4) for worth in np.array(prizes, dtype=float) @ chances]
    shares[stacks.index(max(stacks))] += sum(prizes[:count]) - sum(shares)
    return shares


def _shares(entries: int) -> tuple[int, ...]:
    return next(shares for fewest, shares in _SHARES.items() if entries >= fewest)
