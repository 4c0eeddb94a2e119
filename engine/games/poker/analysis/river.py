"""A heads-up river, solved from both players' ranges and followed along the betting.

Each bet by the rival is solved again by itself, against what else they could have done (Brown and
Sandholm, 2017). So a size that the tree lacks, or hardly uses, gets a sound answer too.
"""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from engine.cards.card import Card
from engine.games.poker.analysis.cfr import Solver
from engine.games.poker.analysis.payoffs import chip_worth
from engine.games.poker.analysis.ranges import ranges
from engine.games.poker.analysis.river_tree import Tree
from engine.games.poker.analysis.showdowns import Showdowns
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.strategy.holdings import Floats
from engine.games.poker.strategy.mix import Play

EXPLOITABILITY = 0.004  # of the pot
CLOSE = 0.029  # of what is at stake: only plays that are this near the best are mixed
_LEAST_SHARE = 0.1
_MOST_ROUNDS, _ROUNDS_A_BET = 250, 300
_MOST_BETS = 8  # each bet is solved again, so a river with more is not solved
_WIDENED = 0.6  # the power to which the rival's weights are raised
_FLOOR = 1e-4  # of the likeliest holding, so that every one has an answer
_ANY_HAND, _LIKE_USUAL = 0.01, 0.4  # see `_least_shares`


class Spot(NamedTuple):
    """One row of a solution."""

    solver: Solver
    row: int


class RiverPlays(NamedTuple):
    """The actor's plays. `shares` and `values` are by play and holding; `equities` by holding."""

    holdings: list[int]
    plays: list[Play]
    shares: Floats
    values: Floats
    equities: Floats
    needed: float


def is_solved(hand: Hand) -> bool:
    if len(hand.board) < FULL_BOARD or len(hand.live) != 2:
        return False
    folded = {move.seat for move in hand.moves if move.verb == "fold"}
    bets = sum(m.street == FULL_BOARD and m.verb in ("bet", "raise") for m in hand.moves)
    return len(folded) == len(hand.players) - 2 and bets <= _MOST_BETS


@lru_cache(maxsize=32)
def plays_of(hand: Hand, field: Field | None) -> RiverPlays:
    """Give it a hand with no hole cards, so that one answer serves them all."""
    assert hand.actor is not None
    solver, row = follow(hand, field, hand.actor)
    tree, node = solver.tree, solver.tree.nodes[row]
    rival = solver.reach(1 - node.player)[row][None].astype(float)
    met = solver.showdowns.met(rival)[0]
    beaten, not_lost = (each[0] / met for each in solver.showdowns.beaten(rival))
    values = solver.best_values(node.player)[node.children] / met + solver.base[node.player]
    # The first showdown from here is reached by calling, or by two checks.
    called = node.children.start + node.plays.index(Play("call"))
    called = tree.nodes[called].children.start if called in tree.nodes else called
    lose, tie, win = tree.payoffs[node.player, tree.ends.index(called)]
    equities, needed = (not_lost * (tie - lose) + beaten * (win - tie)) / (win - lose), 0.0
    if hand.to_call(hand.actor):
        values[0] = fold = tree.payoffs[node.player, tree.ends.index(node.children.start), 0]
        values[1], needed = lose + equities * (win - lose), (fold - lose) / (win - lose)
    # Drop plays that lose: a solution that is not quite exact still has traces of them.
    sound = values >= values.max(axis=0) - CLOSE * (win - lose)
    shares = sound * solver.shares[node.children] + 1e-3 * (values == values.max(axis=0))
    if hand.to_call(hand.actor):
        # Between folding and calling, the one that the figures favour is never left out.
        better = np.array([values[0] > values[1], values[0] <= values[1]])
        shares[:2] = np.maximum(shares[:2], better * _LEAST_SHARE * shares[:2].sum(axis=0))
    holdings = solver.showdowns.holdings.tolist()
    return RiverPlays(holdings, list(node.plays), shares, values, equities, needed)


def value_of(hand: Hand, field: Field | None, play: Play, holding: int) -> float:
    """The value of a bet size that `plays_of` lacks."""
    assert hand.actor is not None
    solver = _solved_again(follow(hand, field, hand.actor), play, field)
    player, at = solver.tree.nodes[0].player, solver.showdowns.holdings.tolist().index(holding)
    met = solver.showdowns.met(solver.ranges[1 - player][None])[0]
    return float(solver.best_values(player)[1, at] / met[at] + solver.base[player])


def follow(hand: Hand, field: Field | None, seat: int) -> Spot:
    """The solution by which `seat` plays, at the hand's present point."""
    made = [(then, move) for then, move in decisions(hand) if move.street == FULL_BOARD]
    made = [(then, move) for then, move in made if len(then.live) == 2]
    spot = Spot(solved(made[0][0] if made else hand, field, seat), 0)
    for then, move in made:
        node, play = spot.solver.tree.nodes[spot.row], Play.of(move)
        known = next((at for at, each in enumerate(node.plays) if each.matches(play, then)), None)
        if known is None or (play.verb == "raise" and move.seat != seat):
            spot = Spot(_solved_again(spot, play, field), 1)
        else:
            spot = Spot(spot.solver, node.children.start + known)
    return spot


@lru_cache(maxsize=8)
def solved(hand: Hand, field: Field | None, seat: int) -> Solver:
    showdowns = Showdowns(cast(tuple[Card, ...], hand.board))
    held = ranges(hand, hand.live, field)
    # The seat knows how it plays, but the rival's range is a guess, and so is widened.
    held = {each: weights if each == seat else weights**_WIDENED for each, weights in held.items()}
    start = [_floored(held[each][showdowns.holdings]) for each in hand.live]
    solver = Solver(Tree(hand, field), showdowns, start)
    solver.solve(_MOST_ROUNDS, EXPLOITABILITY, pot_worth(hand, field))
    return solver


def pot_worth(hand: Hand, field: Field | None) -> list[float]:
    return [hand.pot * chip_worth(hand, field, seat) for seat in hand.live]


def _solved_again(spot: Spot, play: Play, field: Field | None) -> Solver:
    solver, row = spot
    node, hand = solver.tree.nodes[row], solver.tree.hands[row]
    held = [solver.reach(player)[row] for player in (0, 1)]
    met = solver.showdowns.met(held[1 - node.player][None].astype(float))[0]
    others = [not each.matches(play, hand) for each in node.plays]
    elsewhere = solver.best_values(node.player)[node.children][others].max(axis=0) / met
    again = Solver(
        Tree(hand, field, only=play),
        solver.showdowns,
        [_floored(each) for each in held],
        elsewhere + solver.base[node.player],
        _least_shares(spot, play),
    )
    again.solve(_ROUNDS_A_BET)
    return again


def _least_shares(spot: Spot, play: Play) -> Floats:
    """How often each holding is taken to make this bet, even if another would do better.

    People bet odd sizes with the hands that bet the nearest usual ones, and now and then with any.
    """
    solver, row = spot
    node, hand = solver.tree.nodes[row], solver.tree.hands[row]
    size = play.at_risk(hand) - hand.price
    shares = np.full(solver.shares.shape[1], 2 * _ANY_HAND / (1 + size / hand.pot))
    for usual, how_often in zip(node.plays, solver.shares[node.children], strict=True):
        if usual.verb == "raise":
            times = size / (usual.at_risk(hand) - hand.price)
            shares += _LIKE_USUAL * min(times**0.5, times**-3) * how_often
    return shares.astype(np.float32)


def _floored(weights: Floats) -> Floats:
    floored: Floats = np.maximum(weights / weights.max(), _FLOOR)
    return floored
