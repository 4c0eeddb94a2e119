"""How often Hold'em hands win, against known hands."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, Card
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers, numbers, others, scores

_CARDS_AT_ONCE = 3  # missing board cards that one batch covers; any more are looped over


class Tally(NamedTuple):
    boards: int
    wins: list[int]  # boards that each hand wins alone
    ties: int  # boards on which two or more hands share the pot
    equities: list[float]  # each hand's average share of the pot


def tally(
    hands: Sequence[Sequence[Card]],
    board: Sequence[Card] = (),
    progress: Callable[[int, int], None] | None = None,
    dead: Sequence[Card] = (),
) -> Tally:
    """Play known hands on every board that can come. `progress` gets boards done and in all."""
    seen = numbers(card for cards in (board, *hands) for card in cards)
    holes = seen[len(board) :].reshape(-1, 2).T[:, :, None]
    unseen = others(np.concatenate((seen, numbers(dead))))
    total = comb(len(unseen), FULL_BOARD - len(board))
    wins, shares = np.zeros(len(hands), dtype=np.int64), np.zeros(len(hands))
    done = 0
    for boards in _boards(seen[: len(board)], unseen):
        scored = scores(boards, holes)
        winners = scored == scored.max(axis=0)
        sharing = winners.sum(axis=0)
        wins += (winners & (sharing == 1)).sum(axis=1)
        shares += (winners / sharing).sum(axis=1)
        done += boards.shape[1]
        if progress:
            progress(done, total)
    return Tally(total, wins.tolist(), total - int(wins.sum()), (shares / total).tolist())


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
