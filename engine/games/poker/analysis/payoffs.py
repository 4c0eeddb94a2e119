"""What the end of a hand is worth to a seat: big blinds won or, in a tournament, prizes."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import pots
from engine.games.poker.field import Field
from engine.games.poker.icm import first_equity
from engine.games.poker.strategy.holdings import Floats

# This share of the prize pool goes by chips, to break ties, as when all prizes are equal.
_TIE_BREAK = 1e-7


def nets(hand: Hand, scores: Mapping[int, ArrayLike]) -> Floats:
    """By deal and seat, the chips won if the hand is checked down. `scores` is by live seat."""
    ranked = dict(
        zip(scores, np.broadcast_arrays(*map(np.atleast_1d, scores.values())), strict=True)
    )
    paid = [float(player.stack - player.start) for player in hand.players]
    won = np.tile(paid, (len(ranked[hand.live[0]]), 1))
    for pot in pots(hand):
        rivals = np.array([ranked[seat] for seat in pot.seats])
        winners = rivals == rivals.max(axis=0)
        won[:, pot.seats] += (float(pot.chips) * winners / winners.sum(axis=0)).T
    return won


def worth(hand: Hand, field: Field | None, seat: int, won: Floats) -> Floats:
    """What each row of `won`, as `nets` gives it, is worth to `seat`."""
    if field is None:
        return won[:, seat] / hand.min_bet
    # Thousands of deals end in a few ways, so each different row is valued once, found by a hash.
    keys = won @ np.sqrt(np.arange(won.shape[1]) + np.pi)
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    starts = np.roll([float(player.start) for player in hand.players], -seat)
    stacks = starts + np.roll(won[firsts], -seat, axis=1)
    equities = first_equity(stacks, field.others, field.prizes)
    for row in np.flatnonzero(stacks[:, 0] <= 0):
        equities[row] = _prize_on_going_out(field, starts, stacks[row])
    by_chips = _TIE_BREAK * sum(field.prizes) * stacks[:, 0] / (starts.sum() + sum(field.others))
    values: Floats = (equities + by_chips)[which]
    return values


def chip_worth(hand: Hand, field: Field | None, seat: int) -> float:
    """About what one more chip is worth, were it won from the largest stack that is still in."""
    rival = max((s for s in hand.live if s != seat), key=lambda s: hand.players[s].start)
    chips = min(hand.min_bet, hand.players[seat].start, hand.players[rival].start) / 2
    won = np.zeros((2, len(hand.players)))
    won[:, seat], won[:, rival] = (chips, -chips), (-chips, chips)
    more, less = worth(hand, field, seat, won)
    return float(more - less) / (2 * chips)


def _prize_on_going_out(field: Field, starts: Floats, stacks: Floats) -> float:
    """Of those who go out together, the larger stack is placed higher, and equal ones share."""
    out = stacks <= 0
    ahead = len(field.others) + int((~out | (starts > starts[0])).sum())
    tied = int((out & (starts == starts[0])).sum())
    return sum(field.prizes[ahead : ahead + tied]) / tied
