"""How a player departs from the strategy."""

from typing import NamedTuple


class Leaning(NamedTuple):
    staying: float = 0  # added to the logit of every action but a fold
    raising: float = 0  # added to those of bets and raises
    scale: float = 1  # of the usual bet sizes
    variety: float = 1  # above 1, second-best actions are taken more often


NO_LEANING = Leaning()
