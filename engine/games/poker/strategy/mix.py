"""What the strategy does in a hand: how often it makes each move."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import Card
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers
from engine.games.poker.strategy.board import board_features, holding_features, rank_holdings
from engine.games.poker.strategy.from_hand import spot_of, unit_of
from engine.games.poker.strategy.holdings import ACE, LOW, Floats, holding
from engine.games.poker.strategy.leaning import NO_LEANING, Leaning
from engine.games.poker.strategy.network import run_network, shipped_weights, softmax
from engine.games.poker.strategy.spot import (
    ALL_IN,
    CALL,
    DEEPEST,
    FOLD,
    SMALL,
    raise_totals,
    spot_features,
)

_RARE = 0.03  # a smaller share is mostly what is left of training's exploring, so it is dropped
_AT_ONCE = 350  # holdings; the allocator keeps whatever the largest batch has needed
_TINY_PRICE = 0.025  # of the pot


class Play(NamedTuple):
    verb: str  # "fold", "call" (or check), or "raise" (or bet)
    total: int = 0  # the amount that a raise is to

    @classmethod
    def of(cls, move: Move) -> Self:
        if move.verb in ("bet", "raise"):
            return cls("raise", move.amount)
        return cls("fold" if move.verb == "fold" else "call")

    def at_risk(self, hand: Hand) -> int:
        """Its total, less any chips that no rival can match."""
        assert hand.actor is not None
        return min(self.total, hand.rival_reach(hand.actor))

    def matches(self, other: "Play", hand: Hand) -> bool:
        return (self.verb, self.at_risk(hand)) == (other.verb, other.at_risk(hand))

    def make(self, hand: Hand) -> Hand:
        if self.verb == "raise":
            return hand.raise_to(self.total)
        return hand.fold() if self.verb == "fold" else hand.call()

    def as_move(self, hand: Hand) -> Move:
        return self.make(hand).moves[len(hand.moves)]


Mix = dict[Play, int]  # in percent, from the most passive play to the boldest


def mix(hand: Hand, leaning: Leaning = NO_LEANING) -> Mix:
    """The actor's mix. No other seat's cards are read."""
    return dict(_mix(hand.seen_by(hand.actor), leaning))


@lru_cache(maxsize=16)  # the analysis of one tournament turn asks for it several times
def _mix(hand: Hand, leaning: Leaning) -> Mix:
    assert hand.actor is not None
    hole = cast(Sequence[Card], hand.players[hand.actor].hole)
    plays, (shares,) = policy(hand, np.array([holding(hole)]), leaning)
    return as_mix(plays, shares)


def as_mix(plays: Sequence[Play], shares: Floats) -> Mix:
    (percents,) = played_percents(shares[None] / shares.sum()).tolist()
    return {play: percent for play, percent in zip(plays, percents, strict=True) if percent}


def policy(
    hand: Hand, holdings: Numbers, leaning: Leaning = NO_LEANING
) -> tuple[list[Play], Floats]:
    """The plays open to the actor, and the network's share for each, by holding and play."""
    assert hand.actor is not None
    spot, players = spot_of(hand)
    board = cast(tuple[Card, ...], hand.board)
    features = spot_features(spot, players, leaning.scale) + board_features(board)
    run = partial(run_network, shipped_weights(), np.array([features]))
    batches = (holdings[at : at + _AT_ONCE] for at in range(0, len(holdings), _AT_ONCE))
    logits = np.vstack([run(holding_features(board, some)[None]).logits[0] for some in batches])
    plays = _plays(hand, raise_totals(spot, players, leaning.scale))
    bias = [leaning.staying * (a != FOLD) + leaning.raising * (a >= SMALL) for a in plays.values()]
    logits = logits[:, list(plays.values())] / leaning.variety + bias
    legal = np.ones(logits.shape, dtype=bool)
    if Play("fold") in plays:
        legal[:, 0] = _may_fold(hand, board, holdings)
    return list(plays), softmax(logits, legal)


def played_percents(shares: Floats) -> Numbers:
    """Each row without its rare plays, in whole numbers that add up to 100."""
    so_far = (shares * (shares >= _RARE)).cumsum(axis=1)
    percents: Numbers = np.rint(100 * so_far / so_far[:, -1:]).astype(np.intp)
    percents[:, 1:] -= percents[:, :-1].copy()
    return percents


def rounded_raise(hand: Hand, total: float) -> int:
    """A raise's total, rounded as a person would, and at least the legal minimum."""
    unit = unit_of(hand)
    step = max(1, unit // 2 if total < 20 * unit else unit)
    return max(hand.raises()[0], step * round(total / step))


def _may_fold(hand: Hand, board: tuple[Card, ...], holdings: Numbers) -> NDArray[np.bool_] | bool:
    """Rules out plainly wrong folds, in spots that are too rare for training to have taught."""
    assert hand.actor is not None
    if hand.to_call(hand.actor) <= _TINY_PRICE * hand.winnable(hand.actor):
        return False
    if len(board) == FULL_BOARD:
        ranking = rank_holdings(board)
        can_lose: NDArray[np.bool_] = ranking.scores[holdings] < ranking.ordered[-1]
        return can_lose
    return bool(board) or LOW[holdings] < ACE


def _plays(hand: Hand, totals: list[float]) -> dict[Play, int]:
    """The legal plays, each with the network's action for it."""
    assert hand.actor is not None
    plays = {Play("fold"): FOLD} if hand.to_call(hand.actor) else {}
    plays[Play("call")] = CALL
    if allowed := hand.raises():
        unit = unit_of(hand)
        # The network cannot tell a deeper stack from the deepest, so it risks no more than that.
        most = min(allowed[-1], max(allowed[0], int(DEEPEST) * unit))
        for action in range(SMALL, ALL_IN):
            if total := totals[action]:
                plays[Play("raise", min(rounded_raise(hand, total * unit), most))] = action
        plays[Play("raise", most)] = ALL_IN
    return plays
