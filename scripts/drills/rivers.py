"""Rivers that the strategy reaches by itself, with hands that give pause."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from engine.cards.card import PACK
from engine.coach.drills.spot import HoldemSpot
from engine.games.poker.analysis import river
from engine.games.poker.betting.hand import Hand
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.strategy.board import rank_holdings
from engine.games.poker.strategy.holdings import Floats, holding, possible
from engine.games.poker.strategy.mix import Play, mix
from engine.structs import replace
from scripts.drills.judging import drawn, hole_of, judged, judged_bluff

_SEATS = 6
_LEAST_POT = 80
_TRIES = 3  # hands, at each decision
_OBVIOUS = 0.6  # of the pot, between the best move and the next
_SPARE_FOLDS = 0.08  # beyond those that a bluff needs
# The equity with which each answer is a real question, and its usual reason is the true one.
_EQUITIES = {
    "check": (0.3, 0.65),
    "bet": (0.65, 0.92),
    "bluff": (0.01, 0.2),
    "fold": (0.06, 1),
    "call": (0, 0.7),
    "raise": (0.7, 0.97),
}


def river_spots(rng: Random, wanted: dict[str, int]) -> Iterator[HoldemSpot]:
    """So many for each answer: check, bet, bluff, fold, call and raise."""
    left = Counter(wanted)
    while left.total():
        if not (spot := _played_to_the_river(rng)):
            continue
        opened = rng.choice([spot, replace(spot, moves=f"{spot.moves} c")])
        yield from _decision(rng, opened, left)
        plays = river.plays_of(opened.hand, None)
        usual = plays.shares @ _reach(opened.hand, own=True)
        bet = plays.plays[1 + drawn(rng, usual[1:] + 1e-9)]
        yield from _decision(rng, replace(opened, moves=f"{opened.moves} {bet.total}"), left)


def _played_to_the_river(rng: Random) -> HoldemSpot | None:
    """With two players, both of whom have chips."""
    cards = rng.sample(PACK, FULL_BOARD + 2 * _SEATS)
    board, stack = tuple(cards[-FULL_BOARD:]), rng.choice([300, 500, 1000])
    spot = HoldemSpot(kind="river", stacks=(stack,) * _SEATS, big_blind=10, board=board)
    hand, moves = spot.hand, []
    while hand.actor is not None and len(hand.board) < FULL_BOARD:
        shares = mix(hand.reveal(hand.actor, tuple(cards[2 * hand.actor :][:2])))
        (play,) = rng.choices(list(shares), list(shares.values()))
        moves.append(str(play.total or play.verb[0]))
        hand = play.make(hand)
        if hand.cards_due and len(hand.live) == 2 and not hand.betting_done:
            hand = hand.deal(board[len(hand.board) :][: hand.cards_due])
    if hand.actor is None or hand.pot < _LEAST_POT:
        return None
    return replace(spot, moves=" ".join(moves))


def _decision(rng: Random, spot: HoldemSpot, left: Counter[str]) -> Iterator[HoldemSpot]:
    """At most one, so that no board comes often. The size on offer is chosen before the hand."""
    hand = spot.hand
    plays, own = river.plays_of(hand, None), _reach(hand, own=True)
    offered = [at for at, play in enumerate(plays.plays) if play.verb != "raise"]
    if raises := [at for at in range(len(plays.plays)) if at not in offered]:
        offered.append(raises[int(np.argmax(plays.shares[raises] @ own))])
    answers = {_named(hand, plays.plays[at]): place for place, at in enumerate(offered)}
    if "bet" in answers:
        answers["bluff"] = answers["bet"]
    if not any(left[name] for name in answers):
        return
    (name,) = rng.choices(list(answers), [left[name] for name in answers])
    answer = answers[name]
    values = plays.values[offered]
    gaps = values[answer] - np.delete(values, answer, axis=0).max(axis=0)
    gaps *= hand.min_bet / hand.pot
    low, high = _EQUITIES[name]
    fits = (gaps > 0.1) & (gaps < _OBVIOUS) & (plays.equities > low) & (plays.equities < high)
    weights = own * fits * (own > 0.02 * own.max())  # only hands that would have come this far
    spot = replace(spot, raise_to=plays.plays[offered[-1]].total)
    for _ in range(_TRIES if weights.any() else 0):
        dealt = replace(spot, hole=hole_of(plays.holdings[drawn(rng, weights)]))
        verbs = [plays.plays[at].verb for at in offered]
        found = _bluff(dealt) if name == "bluff" else judged(dealt, *verbs)
        if found:
            left[name] -= 1
            yield replace(found, ties=_ties(found))
            return


def _bluff(dealt: HoldemSpot) -> HoldemSpot | None:
    """With how often the rival folds, if that alone shows the bluff to be right."""
    if not (spot := judged_bluff(dealt)):
        return None
    hand = spot.hand.seen_by(None)
    assert hand.actor is not None
    solver, row = river.follow(spot.after(hand, "raise"), None, hand.actor)
    node = solver.tree.nodes[row]
    weights = solver.reach(node.player) @ possible(spot.hole)[solver.showdowns.holdings]
    spot = replace(spot, steals=round(float(weights[node.children.start] / weights[row]), 3))
    return spot if spot.steals > spot.steals_needed + _SPARE_FOLDS else None


def _named(hand: Hand, play: Play) -> str:
    return play.as_move(hand).verb


def _reach(hand: Hand, *, own: bool) -> Floats:
    """The solution's weight for each holding of the actor's, or of the rival's."""
    assert hand.actor is not None
    solver, row = river.follow(hand, None, hand.actor)
    actor = solver.tree.nodes[row].player
    return np.array(solver.reach(actor if own else 1 - actor)[row], dtype=float)


def _ties(spot: HoldemSpot) -> float:
    hand = spot.hand.seen_by(None)
    holdings = river.plays_of(hand, None).holdings
    weights = _reach(hand, own=False) * possible(spot.hole)[holdings]
    scores = rank_holdings(spot.board).scores
    tied = weights[scores[holdings] == scores[holding(spot.hole)]]
    return round(float(tied.sum() / weights.sum()), 4)
