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
    """Each stack's share, rounded down. The rest goes to the largest."""
    from engine.games.poker.icm import prize_equities  # loads NumPy

    shares = [int(worth + 1e-4) for worth in prize_equities(stacks, prizes)]
    shares[stacks.index(max(stacks))] += sum(prizes[: len(stacks)]) - sum(shares)
    return shares


def _shares(entries: int) -> tuple[int, ...]:
    return next(shares for fewest, shares in _SHARES.items() if entries >= fewest)
