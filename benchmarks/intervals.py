"""95% intervals, for a mean and for a share."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple, Self

_Z = 1.96


class Estimate(NamedTuple):
    mean: float
    margin: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> Self:
        return cls(statistics.fmean(samples), _Z * statistics.stdev(samples) / len(samples) ** 0.5)

    def __str__(self) -> str:
        return f"{self.mean:+,.0f} ± {self.margin:,.0f}"


def wilson(trials: list[bool]) -> str:
    """A percentage with its 95% Wilson interval."""
    count, share, z = len(trials), sum(trials) / len(trials), _Z
    middle = (share + z**2 / (2 * count)) / (1 + z**2 / count)
    half = z * (share * (1 - share) / count + z**2 / (4 * count**2)) ** 0.5 / (1 + z**2 / count)
    return f"{share:.1%} ({100 * (middle - half):.1f}-{100 * (middle + half):.1f}) of {count}"
