"""Spots before the flop, with hands near the edge of a range: the others teach nothing."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from engine.cards.card import RANKS, Card, value
from engine.coach.drills.spot import HoldemSpot
from engine.games.poker.analysis import push_fold
from engine.games.poker.analysis.analyse import SHORT_STACK, method_for
from engine.games.poker.strategy.board import strengths
from engine.games.poker.strategy.holdings import CLASS, EVERY, Floats, holding
from engine.games.poker.strategy.mix import played_percents, policy
from engine.structs import replace
from scripts.drills.judging import drawn, hole_of, judged, judged_opening

_SEATS = 6
_OPENINGS = 20  # for each seat and answer
_PREMIUM = 5  # starting hands that nobody would think of folding
_BIG_BLIND = 100  # so that a short stack reads as big blinds
_NEAR = 0.2  # how far from the price a call's equity may be
_BUBBLES = ((50, 30, 20), (50, 30, 20), (65, 35), (40, 30, 20, 10))


def opening_spots(rng: Random) -> Iterator[HoldemSpot]:
    """The best hands that always fold, and the worst that always raise.

    The small blind is left out, since it mixes a call with nearly everything.
    """
    strength = strengths((), EVERY)
    for folds in range(_SEATS - 2):
        moves = " ".join("f" * folds)
        spot = HoldemSpot(kind="opening", stacks=(1000,) * _SEATS, big_blind=10, moves=moves)
        plays, shares = policy(spot.hand, EVERY)
        usual = max(plays[2:], key=lambda play: shares[:, plays.index(play)].sum())
        percents = played_percents(shares)
        raised = percents[:, 2:].sum(axis=1) / 100
        hands = [rng.choice(EVERY[each == CLASS].tolist()) for each in np.unique(CLASS)]
        hands.sort(key=strength.__getitem__)
        folding = [each for each in reversed(hands) if percents[each, 0] == 100]
        raising = [each for each in hands[:-_PREMIUM] if raised[each] == 1]
        for held in (folding, raising):
            dealt = (judged_opening(_first_in(spot, each, usual.total, raised)) for each in held)
            yield from islice(filter(None, dealt), _OPENINGS)


def push_spots(rng: Random) -> Iterator[HoldemSpot]:
    while True:
        stacks = tuple(rng.randrange(400, 3000, 50) for _ in range(rng.randint(3, _SEATS)))
        yield from _all_ins(rng, HoldemSpot(kind="push", stacks=stacks, big_blind=_BIG_BLIND))


def bubble_spots(rng: Random) -> Iterator[HoldemSpot]:
    while True:
        prizes = rng.choice(_BUBBLES)
        stacks = [rng.randrange(200, 700, 50), *(rng.randrange(700, 3500, 50) for _ in prizes)]
        rng.shuffle(stacks)
        spot = HoldemSpot(kind="bubble", stacks=tuple(stacks), big_blind=_BIG_BLIND, prizes=prizes)
        yield from _all_ins(rng, spot)


def _all_ins(rng: Random, spot: HoldemSpot) -> Iterator[HoldemSpot]:
    """A decision to go all-in at this table, and one to call that."""
    spot = replace(spot, moves=" ".join("f" * rng.randrange(len(spot.stacks) - 1)))
    hand = spot.hand
    if not push_fold.applies(hand, push_fold.DEEPEST if spot.prizes else SHORT_STACK):
        return
    solved, total = push_fold.solve(hand, spot.field), hand.raises()[-1]
    pushes, calls = solved.pushes[CLASS], solved.calls[CLASS]
    gains = np.abs(solved.push_values - solved.fold_value)[CLASS]
    chosen = drawn(rng, (gains < np.median(gains)) * 1.0)
    steals = round(float(np.prod(1 - calls.mean(axis=0))), 3)
    is_pushed = method_for(replace(spot, hole=hole_of(chosen)).hand, spot.field) == "push or fold"
    pushing = _first_in(replace(spot, steals=steals), chosen, total, pushes)
    if is_pushed and (found := judged(pushing, "fold", "raise")):
        yield found

    folds = calls.shape[1] - 1  # so that the big blind decides, with nobody left to act
    facing = replace(
        spot,
        moves=" ".join([*spot.moves.split(), str(total), *"f" * folds]),
        hole=hole_of(drawn(rng, strengths((), EVERY) ** 3)),
        pushed=round(float(pushes.mean()), 3),
    )
    found = judged(facing, "fold", "call")
    if found and abs(found.equity - found.needed) < _NEAR:
        yield found


def _first_in(spot: HoldemSpot, held: int, total: int, raised: Floats) -> HoldemSpot:
    hole, played = hole_of(held), round(float(raised.mean()), 3)
    return replace(spot, hole=hole, raise_to=total, played=played, weakest=_weakest(hole, raised))


def _weakest(hole: tuple[Card, ...], raised: Floats) -> tuple[Card, ...]:
    """Nothing if no such hand is raised, or if those that are leave a gap."""
    (top, suit), (low, other) = hole
    if top == low:
        alike = [(Card(rank + suit), Card(rank + other)) for rank in RANKS]
    else:
        alike = [(hole[0], Card(rank + other)) for rank in RANKS[: value(hole[0]) - 2]]
    played = [cards for cards in alike if raised[holding(cards)] >= 0.5]
    return played[0] if played and played == alike[-len(played) :] else ()
