"""Push or fold for whoever is first in with a short stack, solved for the real stacks and prizes.

The model lets one rival call, and has the big blind win the pot if the first player folds.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from engine.games.poker.analysis.payoffs import nets, worth
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.strategy.holdings import Floats, apart, in_class

DEEPEST = 25  # big blinds: nobody pushes or folds with more
MATCHUPS = "matchups.npz"
_ROUNDS = 200


class PushFold(NamedTuple):
    """The arrays are by starting hand."""

    pushes: Floats  # how often
    calls: Floats  # how often, with a column for each rival in turn
    push_values: Floats
    fold_value: float


def applies(hand: Hand, deepest: float = DEEPEST) -> bool:
    """Whether the actor is first in, and can lose no more than this many big blinds."""
    assert hand.actor is not None
    if hand.board or any(move.verb not in ("ante", "blind", "fold") for move in hand.moves):
        return False
    if not hand.raises() or not all(hand.players[seat].due for seat in hand.live):
        return False
    most = min(hand.players[hand.actor].reach, hand.rival_reach(hand.actor))
    return most <= deepest * hand.min_bet


@lru_cache(maxsize=64)
def solve(hand: Hand, field: Field | None) -> PushFold:
    """By fictitious play. Give it a hand with no hole cards, so that one answer serves them all."""
    seat = hand.actor
    assert seat is not None
    pushed = hand.raise_to(hand.raises()[-1])
    stolen, walk = (_outcomes(h.folded_round(), seat)[:1] for h in (pushed, hand.fold()))
    ours, theirs = [], []
    while (rival := pushed.actor) is not None:
        ends = np.vstack([_outcomes(pushed.call().folded_round(), seat), stolen])
        ours.append(worth(hand, field, seat, ends))
        theirs.append(worth(hand, field, rival, ends))
        pushed = pushed.fold()
    (win, lose, steal), (lost, won, folded) = np.array(ours).T, np.array(theirs).T
    fold_value = float(worth(hand, field, seat, walk)[0])
    meets, beats = _matchups()

    def push_values(calls: Floats) -> Floats:
        called, winning = meets @ calls, beats @ calls
        passed = np.cumprod(1 - called, axis=1)
        reached = np.hstack([np.ones((len(calls), 1)), passed[:, :-1]])
        at_showdown = winning * win + (called - winning) * lose
        values: Floats = (reached * at_showdown).sum(axis=1) + passed[:, -1] * steal[0]
        return values

    pushes, calls = np.full(len(meets), 0.5), np.full((len(meets), len(win)), 0.25)
    for number in range(_ROUNDS):
        step = 2 / (number + 3)
        equities = (beats @ pushes / (meets @ pushes))[:, None]
        calls += step * ((equities * won + (1 - equities) * lost > folded) - calls)
        pushes += step * ((push_values(calls) > fold_value) - pushes)
    return PushFold(pushes, calls, push_values(calls), fold_value)


def _outcomes(hand: Hand, seat: int) -> Floats:
    """Two rows of nets: if the seat has the best hand, and if it has the worst."""
    return nets(hand, {each: (2, 0) if each == seat else (1, 1) for each in hand.live})


@cache
def _matchups() -> tuple[Floats, Floats]:
    """By two starting hands: the chance that one meets the other, and meets and beats it."""
    with files(__package__).joinpath(MATCHUPS).open("rb") as file:
        equities = np.load(file)["equities"] / 10_000
    pairs = (in_class().T @ apart() @ in_class()).astype(float)
    meets = pairs / pairs.sum(axis=1, keepdims=True)
    return meets, meets * equities
