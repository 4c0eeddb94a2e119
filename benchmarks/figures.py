"""A measured figure beside its target, and how it is printed."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None  # None if it has no target
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.at_most is None or self.value <= self.at_most

    def __str__(self) -> str:
        value = f"{self.value:.3f}" if isinstance(self.value, float) else self.value
        line = f"{self.name:<56}{value:>7}"
        if self.at_most is not None:
            line += f"  at most {self.at_most:<5}{'met' if self.met else 'MISSED'}"
        return f"{line}\n    {self.detail}" if self.detail else line


def report(figures: Iterable[Figure]) -> bool:
    """Print each. Whether all were met."""
    met = True
    for figure in figures:
        print(figure, flush=True)
        met &= figure.met
    return met
