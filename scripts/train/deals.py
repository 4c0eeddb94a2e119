"""Random tables and cards to train on. Each seat holds a sample of hands, not one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.cards.card import PACK
from engine.games.poker.strategy.board import board_features, holding_features, rank_holdings
from engine.games.poker.strategy.holdings import BITS, possible
from engine.games.poker.strategy.spot import STREETS

HANDS = 48  # in each seat's sample
TURNS = 4  # a seat's turns on one street that get rolls of their own
ONLY_ALL_IN = 1_000  # as a scale, it makes every other raise too large
_SEATS = (2,) * 7 + (3, 3, 4, 4, 5, 6, 6, 6, 6, 6, 7, 8)


class Deal(NamedTuple):
    hero: int  # the seat that learns
    stacks: np.ndarray
    blinds: np.ndarray
    antes: np.ndarray
    big_blind: int  # its seat
    boards: np.ndarray  # features, by street
    holdings: np.ndarray  # features, by street, seat and hand
    cards: np.ndarray  # as bits, by seat and hand
    scores: np.ndarray  # on the river, likewise
    scales: np.ndarray  # of the bet sizes, by street and seat
    rolls: np.ndarray  # by street, seat and turn. Every branch rolls the same, so luck cancels.


def deals_on_one_board(luck: Generator, count: int) -> Iterator[Deal]:
    """Reading a board costs as much as half a game, so a few share it."""
    board = tuple(PACK[at] for at in luck.choice(len(PACK), 5, replace=False))
    scores = rank_holdings(board).scores
    by_strength = luck.permutation(np.flatnonzero(possible(board)))
    by_strength = by_strength[scores[by_strength].argsort(kind="stable")]
    tables = luck.choice(_SEATS, count)
    # One hand from each band of strength, so that no sample lacks the best or the worst.
    places = (np.arange(HANDS) + luck.random((tables.sum(), HANDS))) / HANDS
    hands = by_strength[(places * len(by_strength)).astype(int)]
    streets = [board[:size] for size in (0, 3, 4, 5)]
    boards = np.array([board_features(cards) for cards in streets], dtype=np.float32)
    holdings = np.array([holding_features(cards, hands.ravel()) for cards in streets], np.float32)
    holdings = holdings.reshape(STREETS, *hands.shape, -1)
    for seats, end in zip(tables.tolist(), tables.cumsum(), strict=True):
        held = slice(end - seats, end)
        yield Deal(
            int(luck.integers(seats)),
            _stacks(luck, seats),
            *_forced_bets(luck, seats),
            boards,
            holdings[:, held].copy(),
            BITS[hands[held]],
            scores[hands[held]],
            _scales(luck, seats),
            luck.random((STREETS, seats, TURNS, 2)),
        )


def _stacks(luck: Generator, seats: int) -> np.ndarray:
    kind, size = luck.random(2)
    if kind < 0.55:
        depth = 75 + 50 * size
    elif kind < 0.7:
        depth = 125 * 5 ** (size**2)
    elif kind < 0.8:
        depth = 1 + 14 * size
    else:
        depth = 7 * 11**size
    spread = luck.choice((0, 0, 0.3, 0.8))
    stacks: np.ndarray = depth * np.exp(spread * luck.normal(size=seats))
    return stacks.clip(min=0.5)


def _forced_bets(luck: Generator, seats: int) -> tuple[np.ndarray, np.ndarray, int]:
    """The blinds, the antes, and the big blind's seat."""
    blinds, antes = np.zeros((2, seats))
    small, big = (1, 0) if seats == 2 else (0, 1)
    blinds[[small, big]] = 0.5, 1
    odd_blind, ante = luck.random(2)
    if odd_blind < 0.03:
        blinds[small] = luck.uniform(0.1, 0.9)
    elif odd_blind < 0.05 and seats > 2:
        blinds[luck.integers(2, seats)] = 1  # a newcomer's
    if ante < 0.13:
        antes[big] = 1
    elif ante < 0.2:
        antes[:] = luck.uniform(0.05, 0.25)
    return blinds, antes, big


def _scales(luck: Generator, seats: int) -> np.ndarray:
    """People bet any amount. A seat knows its own scale, so it learns a range for each size."""
    spread = luck.choice((0, 0.25, 0.7), (STREETS, seats), p=(0.4, 0.3, 0.3))
    scales = np.exp(np.clip(spread * luck.normal(size=spread.shape), -2, 1.5))
    # Unless it is sometimes the only raise, a huge all-in dies out, and so does its answer.
    return np.where(luck.random(spread.shape) < 0.06, ONLY_ALL_IN, scales)
