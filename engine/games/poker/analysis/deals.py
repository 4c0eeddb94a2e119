"""Sample the cards that a player cannot see: each rival's from their range, and the board's."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, Card
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers, bits, numbers, others, scores
from engine.games.poker.strategy.holdings import BITS, HOLDINGS, Floats, holding, possible

_SCORED_AT_ONCE = 2_500  # the allocator keeps whatever the largest batch has needed
_WIDEN_EVERY = 10  # failed draws before a range is widened


class Luck:
    """Numbers from 0 to 1 that a label fixes. numpy.random promises no stream across releases."""

    def __init__(self, label: str) -> None:
        self._label, self._draws = label, 0

    def uniform(self, count: int) -> Floats:
        self._draws += 1
        stream = hashlib.shake_128(f"{self._label}:{self._draws}".encode())
        drawn: Floats = np.frombuffer(stream.digest(4 * count), dtype="<u4") / 2**32
        return drawn


class Deals(NamedTuple):
    """Each array has a column for each deal. The dicts are by seat."""

    boards: Numbers
    held: dict[int, Numbers]
    scores: dict[int, NDArray[np.int32]]


def sample(
    seat: int,
    hole: Sequence[Card],
    board: Sequence[Card],
    ranges: Mapping[int, Floats],
    count: int,
    per_board: int = 1,
) -> Deals:
    """One question always gets the same deals. Each `per_board` of them in a row share a board."""
    luck, seen = Luck(" ".join((*hole, *board))), (*hole, *board)
    gone, unseen = np.full(count, bits(numbers(seen))), possible(seen)
    held = {seat: np.full(count, holding(hole))}
    to_come = FULL_BOARD - len(board)
    if per_board > 1:
        # Round a shuffled pack, so that each card comes about equally often in each place.
        pack = others(numbers(seen))
        pack = pack[luck.uniform(len(pack)).argsort(kind="stable")]
        places = np.add.outer(np.arange(to_come), np.arange(count) // per_board)
        ending = pack[places % len(pack)]
        gone = gone | bits(ending)
    # The narrowest range first, as it could least do without the cards that others had taken.
    for rival in sorted(ranges, key=lambda rival: ranges[rival].sum() / ranges[rival].max()):
        held[rival] = _holdings(ranges[rival] * unseen, gone, luck)
        gone = gone | BITS[held[rival]]
    if per_board == 1:
        ending = _cards(gone, to_come, luck)
    boards = np.vstack([numbers(board)[:, None].repeat(count, axis=1), ending])
    holes = HOLDINGS[:, np.array(list(held.values()))]
    batches = (slice(at, at + _SCORED_AT_ONCE) for at in range(0, count, _SCORED_AT_ONCE))
    scored = np.hstack([scores(boards[:, some], holes[:, :, some]) for some in batches])
    return Deals(boards, held, dict(zip(held, scored, strict=True)))


def _holdings(weights: Floats, gone: NDArray[np.int64], luck: Luck) -> Numbers:
    held, waiting = np.zeros(len(gone), dtype=np.intp), np.arange(len(gone))
    while len(waiting):
        totals = weights.cumsum()
        for _ in range(_WIDEN_EVERY):
            held[waiting] = totals.searchsorted(totals[-1] * luck.uniform(len(waiting)), "right")
            waiting = waiting[BITS[held[waiting]] & gone[waiting] != 0]
        weights = np.sqrt(weights + 1e-9)  # widen a range whose cards are all taken
    return held


def _cards(gone: NDArray[np.int64], count: int, luck: Luck) -> Numbers:
    """`count` cards in each column, none of which is among that column's bits of `gone`."""
    cards = np.zeros((count, len(gone)), dtype=np.intp)
    for row in cards:
        waiting = np.arange(len(gone))
        while len(waiting):
            row[waiting] = len(PACK) * luck.uniform(len(waiting))
            waiting = waiting[gone[waiting] >> row[waiting] & 1 == 1]
        gone = gone | 1 << row
    return cards
