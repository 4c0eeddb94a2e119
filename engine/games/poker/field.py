"""What a hand is played for, where that is a tournament's prizes and not its chips."""

from msgspec import Struct


class Field(Struct, frozen=True, omit_defaults=True):
    """A tournament's prizes and other stacks at the deal. History saves it."""

    prizes: tuple[float, ...]  # those still to be won, the largest first
    others: tuple[int, ...] = ()  # the stacks that are not in this hand
    in_percent: bool = False  # prizes are percentages, as a practice tournament has no pool
