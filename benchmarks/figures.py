"""A measured figure beside its target, and how it is printed."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None
    detail: str = ""
    at_least: float | None = None

    @property
    def met(self) -> bool:
        if self.at_least is not None and self.value < self.at_least:
            return False
        return self.at_most is None or self.value <= self.at_most

    def __str__(self) -> str:
        value = f"{self.value:.3f}" if isinstance(self.value, float) else self.value
        line = f"{self.name:<56}{value:>7}"
        for bound, target in (("at least", self.at_least), ("at most", self.at_most)):
            if target is not None:
                line += f"  {bound} {target:<5}{'met' if self.met else 'MISSED'}"
        return f"{line}\n    {self.detail}" if self.detail else line


def report(figures: Iterable[Figure]) -> bool:
    """Print each. Whether all were met."""
    met = True
    for figure in figures:
        print(figure, flush=True)
        met &= figure.met
    return met
