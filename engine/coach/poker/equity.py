"""How often Hold'em hands win, against known hands or against ranges."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, Card
from engine.games.poker.betting.hand import FULL_BOARD
from engine.games.poker.scores import Numbers, bits, numbers, others, scores
from engine.games.poker.strategy.holdings import BITS, HOLDINGS, Floats, possible

_SAMPLES, _FEWEST_SAMPLES = 20_000, 1_000
_DEALS_AT_ONCE = 2_500  # the allocator keeps whatever the largest batch has needed
_CARDS_AT_ONCE = 3  # of a board's missing cards; any more are looped over


class Tally(NamedTuple):
    boards: int
    wins: list[int]  # boards that each hand wins alone
    ties: int  # boards on which two or more hands share the pot
    equities: list[float]  # each hand's average share of the pot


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


def against_ranges(hole: Sequence[Card], board: Sequence[Card], ranges: Sequence[Floats]) -> float:
    """A hand's average share of the pot, to within a point or two. One question has one answer."""
    chance = Random(" ".join((*hole, *board)))
    seen = numbers((*hole, *board))
    unseen = possible((*hole, *board))
    held = _deal_holdings([weights * unseen for weights in ranges], chance)
    gone = BITS[held].sum(axis=0) | bits(seen)
    boards = _beside(numbers(board), _deal_around(gone, FULL_BOARD - len(board), chance))
    batches = (slice(at, at + _DEALS_AT_ONCE) for at in range(0, len(gone), _DEALS_AT_ONCE))
    return sum(_shares(seen[:2], boards[:, some], held[:, some]) for some in batches) / len(gone)


def _shares(hole: Numbers, boards: Numbers, held: Numbers) -> float:
    """A hand's shares of the pot, added up over the columns' deals."""
    ours = np.broadcast_to(hole[:, None, None], (2, 1, held.shape[1]))
    winners, sharing = _winners(scores(boards, np.concatenate((ours, HOLDINGS[:, held]), axis=1)))
    return float((winners[0] / sharing).sum())


def _deal_holdings(ranges: Sequence[Floats], chance: Random) -> Numbers:
    """A holding from each range, in each column. Deals that use a card twice are thrown away."""
    totals = [weights.cumsum() for weights in ranges]
    held = np.array([t.searchsorted(t[-1] * _uniform(_SAMPLES, chance), "right") for t in totals])
    apart = np.bitwise_count(np.bitwise_or.reduce(BITS[held])) == 2 * len(ranges)
    if np.count_nonzero(apart) < _FEWEST_SAMPLES:
        # The ranges overlap in too few holdings to deal from, so they are widened.
        return _deal_holdings([weights**0.7 for weights in ranges], chance)
    dealt: Numbers = held[:, apart]
    return dealt


def _deal_around(gone: NDArray[np.int64], count: int, chance: Random) -> Numbers:
    """`count` cards in each column, none of which is among that column's bits of `gone`."""
    cards = np.zeros((count, len(gone)), dtype=np.intp)
    for row in cards:
        waiting = np.arange(len(gone))
        while len(waiting):
            row[waiting] = len(PACK) * _uniform(len(waiting), chance)
            waiting = waiting[gone[waiting] >> row[waiting] & 1 == 1]
        gone = gone | 1 << row
    return cards


def _uniform(count: int, chance: Random) -> Floats:
    # numpy.random would cost memory, and does not promise one stream across its releases.
    uniform: Floats = np.frombuffer(chance.randbytes(4 * count), dtype="<u4") / 2**32
    return uniform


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
