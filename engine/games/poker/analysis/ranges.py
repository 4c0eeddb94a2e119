"""What each player probably holds, were they playing the strategy."""

from collections.abc import Collection
from math import log
from typing import cast

import numpy as np

from engine.cards.card import Card
from engine.games.poker.analysis import push_fold
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.field import Field
from engine.games.poker.scores import Numbers
from engine.games.poker.strategy.board import strengths
from engine.games.poker.strategy.holdings import CLASS, EVERY, Floats, possible
from engine.games.poker.strategy.leaning import Leaning
from engine.games.poker.strategy.mix import Play, played_percents, policy

# People make moves that the strategy never would. Its rare shares then say which hands come
# nearest, and no hand is ever ruled out.
_RARE_SHARES, _ANY_HAND = 0.1, 0.0003
_SELDOM = 0.015  # a bet size that fewer holdings choose says too little by itself
_OVERBET = 2  # in pots
_BLUFFS = 0.1  # the weight that any hand keeps after an overbet
_LARGEST_OVERBET = 8  # in pots: a larger one says no more
_TIGHTEST_SHOVE = 0.07  # of all starting hands
_LEAST_SCALE, _MOST_SCALE = 0.15, 4.5  # the range of bet scales that training saw


def ranges(
    hand: Hand, seats: Collection[int], field: Field | None = None, *, solved: bool = True
) -> dict[int, Floats]:
    """By seat, a weight for each holding. No hole card is read.

    Unless `solved` is off, a short stack's opening all-in has the range of push or fold.
    """
    weights = {seat: possible(cast(tuple[Card, ...], hand.board)).astype(float) for seat in seats}
    for then, move in decisions(hand.seen_by(None)):
        if move.seat in weights:
            held = weights[move.seat]
            if solved and is_push(then, Play.of(move)):
                held *= push_fold.solve(then, field).pushes[CLASS] + _ANY_HAND
            else:
                held[held > 0] *= _likelihood(then, move, EVERY[held > 0], held[held > 0])
            held /= held.max()
    return weights


def is_push(hand: Hand, play: Play) -> bool:
    if not push_fold.applies(hand):
        return False
    return play.matches(Play("raise", hand.raises()[-1]), hand)


def _likelihood(hand: Hand, move: Move, holdings: Numbers, held: Floats) -> Floats:
    plays, shares = policy(hand, holdings)
    if move.verb not in ("bet", "raise"):
        return _chances(shares, plays.index(Play("call")))
    made = _nearest(plays, hand, move)
    usual = _chances(shares, made)
    is_usual = plays[made].total == move.amount or made == len(plays) - 1
    if is_usual and usual.mean() > _SELDOM:
        return usual
    pots = (Play.of(move).at_risk(hand) - hand.price) / hand.pot
    if pots > _OVERBET or made == len(plays) - 1:
        raising = shares[:, [play.verb == "raise" for play in plays]].sum(axis=1)
        return usual + _overbet(hand, holdings, pots, float(held @ raising) / len(EVERY))
    # Training varied the sizes, so each of its bets has a range for this size too.
    likelihood = np.zeros(len(holdings))
    for total in (play.total for play in plays[:-1] if play.verb == "raise"):
        scale = max((move.amount - hand.price) / (total - hand.price), _LEAST_SCALE)
        scaled, shares = policy(hand, holdings, Leaning(scale=min(scale, _MOST_SCALE)))
        likelihood += _chances(shares, _nearest(scaled, hand, move))
    return likelihood


def _overbet(hand: Hand, holdings: Numbers, pots: float, raised: float) -> Floats:
    """A guess at who overbets. `raised` is the share of all hands that the strategy raises."""
    strength = strengths(cast(tuple[Card, ...], hand.board), holdings)
    if hand.board:
        pots = min(pots, _LARGEST_OVERBET)
        return _BLUFFS / (1 + pots) + strength ** (2 * pots)
    # People shove the better part of what they would raise, and far more than aces and kings.
    shoved = max(_TIGHTEST_SHOVE, raised * min(1, _LARGEST_OVERBET / pots) ** 0.5)
    within: Floats = 1 / (1 + ((1 - strength) / shoved) ** 6)
    return within + _BLUFFS * shoved


def _chances(shares: Floats, play: int) -> Floats:
    chances: Floats = played_percents(shares)[:, play] / 100 + _RARE_SHARES * shares[:, play]
    return chances + _ANY_HAND


def _nearest(plays: list[Play], hand: Hand, move: Move) -> int:
    def distance(at: int) -> float:
        return abs(log((plays[at].total - hand.price) / (move.amount - hand.price)))

    return min((at for at, play in enumerate(plays) if play.verb == "raise"), key=distance)
