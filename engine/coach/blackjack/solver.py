"""The value of each blackjack move, with the best play after it.

Every set of cards that the player could still draw is a row of one table. Standing is valued for
all rows at once, and hitting from the longest sets back to the shortest.

The dealer's peek is handled by counting a deal in which the dealer has a natural as worth nothing,
and dividing at the end by the chance that there is none.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.blackjack.dealer import FINAL_TOTALS, final_totals
from engine.coach.blackjack.position import ACE, PIPS, TEN, Position, points
from engine.games.blackjack.casino.seat import MOST_HANDS
from engine.games.blackjack.points import LIMIT

_Floats = NDArray[np.float64]
_BITS = 5  # a set of cards is packed into one integer, with this many bits for each kind


class _Draws(NamedTuple):
    """The sets of cards that a hand can take without going bust, shortest first."""

    counts: NDArray[np.int8]  # how many of each of PIPS
    points: NDArray[np.intp]
    longer: NDArray[np.int16]  # the row reached by drawing each of PIPS, or -1 for a bust
    levels: tuple[slice, ...]  # the rows of each size


class _Values(NamedTuple):
    """Expected net returns, for each row of a _Draws."""

    stand: _Floats
    hit: _Floats
    double: _Floats
    next_card: _Floats  # the chance of each of PIPS
    no_natural: _Floats


def simple_values(position: Position) -> dict[str, float]:
    """The chance of winning after each move."""
    total = sum(points(pips, fixed_ace=True) for pips in position.hand)
    draws = _draws(LIMIT - total, fixed_ace=True)
    shoes = _shoes(position, draws)
    beaten = np.array(FINAL_TOTALS) > (total + draws.points)[:, None]
    stand = 1 - (final_totals(position.dealer, shoes) * beaten).sum(axis=1)
    hit = _hit(draws, _next_card(shoes), stand, must_stand=total + draws.points == LIMIT)
    return {"stand": float(stand[0]), "hit": float(hit[0])}


def casino_values(position: Position) -> dict[str, float]:
    """The expected net return, per unit bet, of each move that keeps the hand whole."""
    draws = _draws(LIMIT - sum(position.hand))
    values = _play(position, draws)
    moves = {"stand": values.stand, "hit": values.hit, "double": values.double}
    return {move: float(rows[0] / values.no_natural[0]) for move, rows in moves.items()}


def split_value(position: Position) -> float:
    """The expected net return of splitting, and of splitting again whenever that is allowed.

    Each hand is played without regard to what the others draw, pair cards apart.
    """
    pair = position.hand[0]
    draws = _draws(LIMIT - pair, most=1 if pair == ACE else LIMIT)
    second_cards = draws.longer[0]

    @cache
    def one_hand(taken: int) -> _Values:
        shoe = list(position.shoe)
        shoe[pair - 1] -= taken
        return _play(position._replace(hand=(pair,), shoe=tuple(shoe)), draws)

    @cache
    def hands(waiting: int, splits: int, taken: int) -> float:
        """Hands that wait for their second card, when `taken` more pair cards have gone."""
        if not waiting or taken > position.shoe[pair - 1]:
            return 0
        hand = one_hand(taken)
        moves = [hand.stand] if pair == ACE else [hand.stand, hand.hit, hand.double]
        shares = hand.next_card[0] * np.max(moves, axis=0)[second_cards]
        if not splits:
            return waiting * float(shares.sum())
        # The other hands' value after a card that does not pair is their value after any card,
        # less the part of it that comes from a card that does.
        others = hands(waiting - 1, splits, taken)
        again = hands(waiting + 1, splits - 1, taken + 1) - hands(waiting - 1, splits, taken + 1)
        return float(shares.sum() - shares[pair - 1] + others + hand.next_card[0, pair - 1] * again)

    splits = 0 if pair == ACE else MOST_HANDS - position.hands - 1
    return hands(2, splits, 0) / float(one_hand(0).no_natural[0])


def _play(position: Position, draws: _Draws) -> _Values:
    shoes = _shoes(position, draws)
    next_card = _next_card(shoes)
    hard = sum(position.hand) + draws.points
    has_ace = (draws.counts[:, ACE - 1] > 0) | (ACE in position.hand)
    totals = hard + 10 * (has_ace & (hard + 10 <= LIMIT))
    no_natural = np.ones(len(shoes))
    if position.dealer.upcard in {ACE, TEN}:
        no_natural -= next_card[:, ACE + TEN - position.dealer.upcard - 1]
    # These count the stake as well (2 for a win, 1 for a push), so that a bust is worth nothing.
    lost = 1 + np.sign(np.array(FINAL_TOTALS) - totals[:, None])
    stand = 2 * no_natural - (final_totals(position.dealer, shoes) * lost).sum(axis=1)
    hit = _hit(draws, next_card, stand, must_stand=totals == LIMIT)
    one_card = (next_card * np.append(stand, 0)[draws.longer]).sum(axis=1)
    stand, hit, one_card = stand - no_natural, hit - no_natural, one_card - no_natural
    return _Values(stand, hit, 2 * one_card, next_card, no_natural)


def _hit(
    draws: _Draws, next_card: _Floats, stand: _Floats, *, must_stand: NDArray[np.bool_]
) -> _Floats:
    hit = np.zeros(len(stand))
    best = np.append(stand, 0)  # the last row is a bust
    for rows in reversed(draws.levels):
        hit[rows] = (next_card[rows] * best[draws.longer[rows]]).sum(axis=1)
        np.maximum(best[rows], hit[rows], out=best[rows], where=~must_stand[rows])
    return hit


def _shoes(position: Position, draws: _Draws) -> _Floats:
    # A set that the shoe cannot supply is reached with chance zero, and only has to stay finite.
    return np.maximum(np.array(position.shoe, dtype=np.float64) - draws.counts, 0)


def _next_card(shoes: _Floats) -> _Floats:
    chances: _Floats = shoes / shoes.sum(axis=1, keepdims=True)
    return chances


@cache  # under 1 MB for every table that can be asked for
def _draws(room: int, *, fixed_ace: bool = False, most: int = LIMIT) -> _Draws:
    """Every set of up to `most` cards that adds no more than `room` to a hand."""
    worth = np.array([points(pips, fixed_ace=fixed_ace) for pips in PIPS])
    shifts = _BITS * np.arange(len(PIPS), dtype=np.int64)
    keys = np.zeros(1, dtype=np.int64)
    counts, longer, levels = [], [], [slice(0, 0)]
    while len(keys):
        levels.append(slice(levels[-1].stop, levels[-1].stop + len(keys)))
        counts.append((keys[:, None] >> shifts) & ((1 << _BITS) - 1))
        fits = ((counts[-1] @ worth)[:, None] + worth <= room) & (len(counts) <= most)
        keys, rows = np.unique((keys[:, None] + (1 << shifts))[fits], return_inverse=True)
        longer.append(np.full(fits.shape, -1, dtype=np.int16))
        longer[-1][fits] = levels[-1].stop + rows
    table = np.vstack(counts)
    return _Draws(table.astype(np.int8), table @ worth, np.vstack(longer), tuple(levels[1:]))
