"""Croupier's own computers, as players for a match."""

from functools import partial
from random import Random

from benchmarks.computers.matches import Player
from engine.games.poker.betting.hand import Hand
from engine.games.poker.computers.play import COMPUTERS, Level, take_turn
from engine.games.poker.scores import Numbers
from engine.games.poker.strategy.holdings import Floats
from engine.games.poker.strategy.mix import Play, played_percents, policy


def _computer(name: str, level: Level, hand: Hand, luck: Random) -> Hand:
    return take_turn(hand, name, level, str(luck.random()))


def computer(name: str, level: Level) -> Player:
    return partial(_computer, name, level)


HARD = computer("Owl", "hard")
NORMAL = [computer(name, "normal") for name in COMPUTERS]
EASY = [computer(name, "easy") for name in list(COMPUTERS)[:4]]  # one of each style


def hard_ranges(hand: Hand, holdings: Numbers) -> tuple[list[Play], Floats]:
    """What a Hard computer would do with each of `holdings`."""
    plays, shares = policy(hand, holdings)
    return plays, played_percents(shares) / 100
