"""How often Hold'em hands win, against known hands or against random ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import comb, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, Card
from engine.coach.poker.scores import Numbers, bits, numbers, others, scores
from engine.games.poker.betting.hand import FULL_BOARD

_SAMPLES = 40_000
_SAMPLES_AT_ONCE = 1_000
_HOLES_AT_ONCE = 16  # few enough for the working arrays to stay in the processor's cache
_CARDS_AT_ONCE = 3  # of a board's missing cards; any more are looped over
_STANDARD_ERRORS = 1.96  # the margin holds 19 times in 20


class Tally(NamedTuple):
    boards: int
    wins: list[int]  # boards that each hand wins alone
    ties: int  # boards on which two or more hands share the pot
    equities: list[float]  # each hand's average share of the pot


class Equity(NamedTuple):
    share: float  # of the pot, on average
    deals: int
    margin: float | None  # None when every deal was counted


def tally(
    hands: Sequence[Sequence[Card]],
    board: Sequence[Card] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Tally:
    """Play known hands on every board that can come. `progress` gets boards done and in all."""
    seen = numbers(card for cards in (board, *hands) for card in cards)
    holes = seen[len(board) :].reshape(-1, 2).T[:, :, None]
    unseen = others(seen)
    total = comb(len(unseen), FULL_BOARD - len(board))
    wins, shares = np.zeros(len(hands), dtype=np.int64), np.zeros(len(hands))
    done = 0
    for boards in _boards(seen[: len(board)], unseen):
        winners, sharing = _winners(scores(boards, holes))
        wins += (winners & (sharing == 1)).sum(axis=1)
        shares += (winners / sharing).sum(axis=1)
        done += boards.shape[1]
        if progress:
            progress(done, total)
    return Tally(total, wins.tolist(), total - int(wins.sum()), (shares / total).tolist())


def against_random(hole: Sequence[Card], board: Sequence[Card], opponents: int) -> Equity:
    """A hand's share of the pot at a showdown with unseen hands. One question has one answer."""
    return _against_random(tuple(sorted(hole)), tuple(sorted(board)), opponents)


@lru_cache(256)
def _against_random(hole: tuple[Card, ...], board: tuple[Card, ...], opponents: int) -> Equity:
    if board and opponents == 1:
        return _count(numbers(hole), numbers(board))
    chance = Random(" ".join((*hole, *board)))
    return _sample(numbers(hole), numbers(board), opponents, chance)


def _count(hole: Numbers, board: Numbers) -> Equity:
    unseen = others(np.concatenate((hole, board)))
    (boards,) = _boards(board, unseen)
    ours, on_board = scores(boards, hole[:, None, None]), bits(boards)
    every_hole = unseen[_choices(len(unseen), 2)][:, :, None]
    deals = lead = 0
    for at in range(0, every_hole.shape[1], _HOLES_AT_ONCE):
        holes = every_hole[:, at : at + _HOLES_AT_ONCE]
        possible = bits(holes) & on_board == 0
        deals += int(np.count_nonzero(possible))
        lead += int((np.sign(ours - scores(boards, holes)) * possible).sum())
    return Equity((deals + lead) / (2 * deals), deals, None)


def _sample(hole: Numbers, board: Numbers, opponents: int, chance: Random) -> Equity:
    unseen = others(np.concatenate((hole, board)))
    shares = []
    for _ in range(_SAMPLES // _SAMPLES_AT_ONCE):
        dealt = _deal(unseen, 2 * opponents + FULL_BOARD - len(board), chance)
        holes = _beside(hole, dealt[: 2 * opponents]).reshape(opponents + 1, 2, -1).swapaxes(0, 1)
        winners, sharing = _winners(scores(_beside(board, dealt[2 * opponents :]), holes))
        shares.append(winners[0] / sharing)
    every = np.concatenate(shares)
    margin = _STANDARD_ERRORS * float(every.std()) / sqrt(_SAMPLES)
    return Equity(float(every.mean()), _SAMPLES, margin)


def _deal(cards: Numbers, count: int, chance: Random) -> Numbers:
    """`count` different cards in each column, by the first steps of a Fisher-Yates shuffle."""
    decks = np.repeat(cards[:, None], _SAMPLES_AT_ONCE, axis=1)
    columns = np.arange(_SAMPLES_AT_ONCE)
    for top in range(count):
        # numpy.random would cost memory, and does not promise one stream across its releases.
        noise = np.frombuffer(chance.randbytes(4 * _SAMPLES_AT_ONCE), dtype="<u4")
        picks = top + noise % (len(cards) - top)
        decks[top], decks[picks, columns] = decks[picks, columns], decks[top].copy()
    return decks[:count]


def _winners(scored: NDArray[np.int32]) -> tuple[NDArray[np.bool_], Numbers]:
    """Who has the best hand in each deal, and how many do."""
    winners = scored == scored.max(axis=0)
    return winners, winners.sum(axis=0)


def _boards(board: Numbers, unseen: Numbers) -> Iterator[Numbers]:
    """Every way to finish a board, one in each column, in batches."""
    missing = FULL_BOARD - len(board)
    if missing <= _CARDS_AT_ONCE:
        yield _beside(board, unseen.take(_choices(len(unseen), missing)))
        return
    for highest in combinations(range(_CARDS_AT_ONCE, len(unseen)), missing - _CARDS_AT_ONCE):
        lower = unseen.take(_choices(highest[0], _CARDS_AT_ONCE))
        yield _beside(np.concatenate((board, unseen.take(highest))), lower)


def _beside(fixed: Numbers, varying: Numbers) -> Numbers:
    """The same cards put at the head of every column."""
    return np.concatenate((np.repeat(fixed[:, None], varying.shape[1], axis=1), varying))


def _choices(among: int, count: int) -> NDArray[np.int8]:
    """Every choice of `count` numbers below `among`, one in each column."""
    return _choices_in_pack(count)[:, : comb(among, count)]


@cache  # 70 kB in all
def _choices_in_pack(count: int) -> NDArray[np.int8]:
    # In this order the choices from any smaller number of cards come first.
    choices = list(combinations(reversed(range(len(PACK))), count))[::-1]
    return np.array(choices, dtype=np.int8).T.copy()
