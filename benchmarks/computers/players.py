"""Croupier's own computers, as players for a match."""

from functools import partial
from random import Random

from benchmarks.computers.matches import Player
from engine.games.poker.analysis import river
from engine.games.poker.betting.hand import Hand
from engine.games.poker.computers.play import COMPUTERS, Level, chosen, noise_for, take_turn
from engine.games.poker.scores import Numbers
from engine.games.poker.strategy.holdings import Floats
from engine.games.poker.strategy.mix import Play, mix, played_percents, policy


def _computer(name: str, level: Level, hand: Hand, luck: Random) -> Hand:
    return take_turn(hand, name, level, str(luck.random()))


def computer(name: str, level: Level) -> Player:
    return partial(_computer, name, level)


def _quick(hand: Hand, luck: Random) -> Hand:
    # As `take_turn` rolls, so that a match differs from Hard's only on the river.
    return chosen(mix(hand), noise_for(hand, str(luck.random()))).make(hand)


HARD = computer("Owl", "hard")
QUICK = _quick  # Hard without its river solver, which is too slow for 100,000 hands
NORMAL = [computer(name, "normal") for name in COMPUTERS]
EASY = [computer(name, "easy") for name in list(COMPUTERS)[:4]]  # one of each style


def hard_ranges(hand: Hand, holdings: Numbers) -> tuple[list[Play], Floats]:
    """What a Hard computer would do with each of `holdings`."""
    if not river.is_solved(hand):
        return quick_ranges(hand, holdings)
    every = river.plays_of(hand.seen_by(None), None)
    columns = {holding: at for at, holding in enumerate(every.holdings)}
    shares = every.shares.T[[columns[holding] for holding in holdings.tolist()]]
    return every.plays, played_percents(shares / shares.sum(axis=1, keepdims=True)) / 100


def quick_ranges(hand: Hand, holdings: Numbers) -> tuple[list[Play], Floats]:
    plays, shares = policy(hand, holdings)
    return plays, played_percents(shares) / 100
