"""What Normal and Hard play: the strategy, and a calculation where their level calls for one."""

from engine.games.poker import slow_work
from engine.games.poker.analysis import river
from engine.games.poker.analysis.analyse import (
    Method,
    analyse,
    faces_all_in,
    is_last_call,
    method_for,
    pushes_or_folds,
    risks_much,
)
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.strategy.leaning import NO_LEANING, Leaning
from engine.games.poker.strategy.mix import Mix, mix

_NO_LEANING_UNDER = 20  # big blinds; with less, departing from the strategy costs too much


def hard_mix(hand: Hand, field: Field | None, *, solver: bool = True) -> Mix:
    if field:
        return _mix(hand, field, method_for(hand, field, solver=solver), NO_LEANING)
    return _mix(
        hand, None, "solver" if solver and river.is_solved(hand) else "strategy", NO_LEANING
    )


def normal_mix(hand: Hand, field: Field | None, leaning: Leaning) -> Mix:
    assert hand.actor is not None
    rivals = (hand.players[seat].start for seat in hand.live if seat != hand.actor)
    depth = min(hand.players[hand.actor].start, max(rivals)) / hand.min_bet
    if depth < _NO_LEANING_UNDER or (faces_all_in(hand) and not hand.board):
        leaning = NO_LEANING
    method: Method = "strategy"
    if pushes_or_folds(hand, field):
        method = "push or fold"
    elif risks_much(hand, field, leaning):
        method = "last call" if is_last_call(hand) else "prizes"
    return _mix(hand, field, method, leaning)


def _mix(hand: Hand, field: Field | None, method: Method, leaning: Leaning) -> Mix:
    if method != "strategy":
        seen = hand.seen_by(hand.actor)
        key = seen, field, method, leaning
        if shares := slow_work.answer(key, lambda: analyse(*key).mix):
            return shares
    return mix(hand, leaning)
