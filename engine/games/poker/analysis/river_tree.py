"""The betting that a solved river allows, as a table with a row for each point in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.games.poker.analysis.payoffs import nets, worth
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.strategy.holdings import Floats
from engine.games.poker.strategy.mix import Play, rounded_raise

# In pots: for a bet, a raise and a re-raise. The first two end with the largest all-in allowed.
_SIZES = ((0.33, 0.75, 1.5, 3), (0.6, 1.5), (1,))
_COMMITTED = 0.7  # of the stack: a larger bet is made all-in instead


class Node(NamedTuple):
    row: int
    player: int  # 0 or 1
    plays: Sequence[Play]
    children: slice  # their rows


class Tree:
    """Row 0 is the start. With `only`, row 1 is that play, and row 2 stands for all others."""

    def __init__(self, hand: Hand, field: Field | None, only: Play | None = None) -> None:
        self.seats, self.hands = hand.live, [hand]
        self.nodes: dict[int, Node] = {}  # by row, each before its children
        self.is_forced = only is not None
        if only:
            self.nodes[0] = Node(0, self._player(hand), [only], slice(1, 3))
            self.hands += [only.make(hand), hand]
        self._grow(int(self.is_forced), bets=int(hand.price > 0 or self.is_forced))
        ends = [row for row, each in enumerate(self.hands) if each.actor is None]
        self.showdowns = [row for row in ends if self.hands[row].shown]
        self.ends = self.showdowns + [row for row in ends if not self.hands[row].shown]
        # By player, end, and whether that player loses, ties or wins.
        self.payoffs = np.array([self._payoffs(field, seat) for seat in self.seats])

    def _player(self, hand: Hand) -> int:
        assert hand.actor is not None
        return self.seats.index(hand.actor)

    def _grow(self, row: int, bets: int) -> None:
        hand, first = self.hands[row], len(self.hands)
        if hand.actor is None:
            return
        plays = [Play("fold")] * (hand.to_call(hand.actor) > 0) + [Play("call")]
        plays += _raises(hand, _SIZES[bets]) if bets < len(_SIZES) else ()
        self.nodes[row] = Node(row, self._player(hand), plays, slice(first, first + len(plays)))
        self.hands += [play.make(hand) for play in plays]
        for child, play in enumerate(plays, first):
            self._grow(child, bets + (play.verb == "raise"))

    def _payoffs(self, field: Field | None, seat: int) -> Floats:
        scores = {each: (0, 1, 2) if each == seat else 1 for each in self.seats}
        won = np.vstack([nets(self.hands[row], scores) for row in self.ends])
        return worth(self.hands[0], field, seat, won).reshape(-1, 3)


def _raises(hand: Hand, sizes: Sequence[float]) -> list[Play]:
    if not (allowed := hand.raises()):
        return []
    assert hand.actor is not None
    most = min(allowed[-1], hand.rival_reach(hand.actor))
    totals = [rounded_raise(hand, hand.pot_raise(size)) for size in sizes[:-1] or sizes]
    plays = [Play("raise", total) for total in sorted(set(totals)) if total < _COMMITTED * most]
    if len(plays) < len(set(totals)) or (len(sizes) > 1 and most <= hand.pot_raise(sizes[-1])):
        plays.append(Play("raise", allowed[-1]))
    return plays
