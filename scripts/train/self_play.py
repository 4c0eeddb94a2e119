"""Play one deal out as a tree, to find what each of the hero's actions is worth to each hand.

Rivals keep a weight on each hand of their sample, which their actions update, so that one branch
plays every hand against every other. Where a node is to give a training example, the hero tries
every action. Elsewhere each of the hero's hands rolls for one.

A value is the chips that a hand gains from there on, times how likely the rivals' cards are beside
it. That factor is never divided out, which keeps the small samples unbiased.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from engine.games.poker.strategy.network import Weights
from engine.games.poker.strategy.spot import (
    ACTIONS,
    ALL_IN,
    CALL,
    FOLD,
    STREETS,
    pot_after_call,
    raise_totals,
    rival_reach,
    spot_features,
    to_call,
)
from scripts.train.betting import (
    OVER,
    PLAYER,
    SPOT,
    Players,
    SpotRecord,
    call,
    compiled,
    fold,
    open_hand,
    raise_to,
)
from scripts.train.compiled_network import policy_of
from scripts.train.deals import HANDS, ONLY_ALL_IN, TURNS, Deal
from scripts.train.showdown import Matchups, beside_rivals, match_up, winnings

_MOST_SEATS, _MOST_NODES = 8, 4_000
_UNLIKELY = 0.3  # the least weight that a rival's continuation is given, if it is followed
_BRANCHING = 2.0  # how many of an example's branches lead to further examples, on average
_ALL_IN_BONUS = 0.35  # of the pot
_LIMP_COST = 0.2  # to open with a call is about as good as a raise, but people expect the raise

_NODE = np.dtype(
    [
        *((name, "i8") for name in ("parent", "action", "example")),  # -1 where there is none
        ("weight", "f8"),  # of the next example on this branch; 0 where there is to be none
        ("cost", "f8"),  # to the hero, of the action that led here
        ("share", "f4", HANDS),  # of the parent's value that is this node's
        ("value", "f4", HANDS),
    ]
)


class Tree(NamedTuple):
    """Working space, by node. A parent comes before its children."""

    nodes: NDArray[np.void]  # of _NODE
    spots: NDArray[np.void]  # of SPOT
    players: NDArray[np.void]  # of PLAYER, by seat
    ranges: np.ndarray  # by seat and hand. The hero's is each hand's chance of coming here.
    size: np.ndarray


class Examples(NamedTuple):
    spots: np.ndarray
    holdings: np.ndarray
    legal: np.ndarray
    values: np.ndarray  # by hand and action, as a share of the pot
    weights: np.ndarray  # by hand
    size: np.ndarray


def empty_tree() -> Tree:
    return Tree(
        np.zeros(_MOST_NODES, _NODE),
        np.zeros(_MOST_NODES, SPOT),
        np.zeros((_MOST_NODES, _MOST_SEATS), PLAYER),
        np.zeros((_MOST_NODES, _MOST_SEATS, HANDS), np.float32),
        np.zeros(1, int),
    )


def empty_examples(weights: Weights, most: int) -> Examples:
    return Examples(
        np.zeros((most, len(weights.spot)), np.float32),
        np.zeros((most, HANDS, len(weights.holding)), np.float32),
        np.zeros((most, ACTIONS), bool),
        np.zeros((most, HANDS, ACTIONS), np.float32),
        np.zeros((most, HANDS), np.float32),
        np.zeros(1, int),
    )


@compiled
def play(deal: Deal, weights: Weights, tree: Tree, examples: Examples, luck: Generator) -> None:
    """Add the deal's examples to `examples`. The first nodes of `tree` must be zeroed."""
    seats, matchups = len(deal.stacks), match_up(deal)
    for seat in range(seats):
        tree.players[0, seat].stack = deal.stacks[seat]
    open_hand(tree.spots[0], tree.players[0][:seats], deal.blinds, deal.antes, deal.big_blind)
    tree.ranges[0], tree.size[0], tree.nodes[0].weight = 1, 1, 1.0
    read = np.zeros((STREETS, seats), np.bool_)
    holdings = np.empty((STREETS, seats, HANDS, len(weights.first)), np.float32)
    at = 0
    while at < tree.size[0]:
        node, spot, players = tree.nodes[at], tree.spots[at], tree.players[at][:seats]
        node.example, node.value[:] = -1, 0
        if spot.actor == OVER or tree.size[0] + ACTIONS > _MOST_NODES:
            node.value[:] = winnings(deal.hero, spot, players, tree.ranges[at], matchups)
        else:
            street, seat = spot.street, spot.actor
            if not read[street, seat]:
                np.dot(deal.holdings[street, seat], weights.holding, holdings[street, seat])
                read[street, seat] = True
            _branch(deal, weights, holdings[street, seat], tree, at, examples, luck)
        at += 1
    _add_up(deal, tree, examples, matchups)


@compiled
def _branch(
    deal: Deal,
    weights: Weights,
    holdings: np.ndarray,
    tree: Tree,
    at: int,
    examples: Examples,
    luck: Generator,
) -> None:
    node, spot, players = tree.nodes[at], tree.spots[at], tree.players[at][: len(deal.stacks)]
    scale = deal.scales[spot.street, spot.actor]
    totals = np.array(raise_totals(spot, players, scale))
    legal = totals > 0
    legal[FOLD], legal[CALL] = to_call(spot, players) > 0, True
    betting = np.array(spot_features(spot, players, scale), np.float32)
    features = np.concatenate((betting, deal.boards[spot.street]))
    policy = policy_of(weights, features, holdings, legal)
    rolls = deal.rolls[spot.street, spot.actor, min(players[spot.actor].turns, TURNS - 1)]
    if spot.actor != deal.hero:
        _rival_acts(deal, tree, at, policy, totals, legal, rolls, luck)
    elif node.weight and examples.size[0] < len(examples.spots):
        node.example = example = examples.size[0]
        examples.size[0] += 1
        examples.spots[example], examples.legal[example] = features, legal
        examples.holdings[example] = deal.holdings[spot.street, spot.actor]
        examples.values[example] = 0
        reach = tree.ranges[at, deal.hero]
        # People ask for hints with hands that the strategy never brings here, so all count.
        examples.weights[example] = node.weight * (0.1 + np.minimum(reach / reach.mean(), 6))
        _hero_tries_all(deal, tree, at, policy, totals, legal, luck)
    else:
        _hero_rolls(deal, tree, at, policy, totals, rolls[0])


@compiled
def _hero_tries_all(
    deal: Deal,
    tree: Tree,
    at: int,
    policy: np.ndarray,
    totals: np.ndarray,
    legal: np.ndarray,
    luck: Generator,
) -> None:
    reach = tree.ranges[at, deal.hero] / tree.ranges[at, deal.hero].mean()
    for action in range(CALL, ACTIONS):  # a fold gains nothing, so it needs no node
        if legal[action]:
            child = _add_child(deal, tree, at, action, totals[action])
            node, brought = tree.nodes[child], (reach + np.float32(1e-3)) * policy[action]
            node.share[:], tree.ranges[child, deal.hero] = policy[action], brought
            weight = tree.nodes[at].weight * _BRANCHING * (0.03 + brought.mean())
            node.weight = 1.0 if luck.random() < weight else 0.0
            node.cost += _shaping_cost(
                deal, tree.spots[at], tree.players[at][: len(deal.stacks)], action
            )


@compiled
def _hero_rolls(
    deal: Deal, tree: Tree, at: int, policy: np.ndarray, totals: np.ndarray, roll: float
) -> None:
    left = np.full(HANDS, roll, np.float32)
    for action in range(ACTIONS):
        takers = (left >= 0) & (left < policy[action]) & (tree.ranges[at, deal.hero] > 0)
        left -= policy[action]
        if action != FOLD and takers.any():
            child = _add_child(deal, tree, at, action, totals[action])
            tree.nodes[child].share[:] = tree.ranges[child, deal.hero] = takers


@compiled
def _rival_acts(
    deal: Deal,
    tree: Tree,
    at: int,
    policy: np.ndarray,
    totals: np.ndarray,
    legal: np.ndarray,
    rolls: np.ndarray,
    luck: Generator,
) -> None:
    """Actions that end the betting cost little, so all are counted. One of the others is rolled."""
    seat, weight, first = tree.spots[at].actor, tree.nodes[at].weight, tree.size[0]
    chances, goes_on = np.zeros(ACTIONS), np.zeros(ACTIONS, np.bool_)
    for action in range(ACTIONS):
        if legal[action]:
            for hand in range(HANDS):
                policy[action, hand] *= tree.ranges[at, seat, hand] + np.float32(1e-6)
            chances[action] = policy[action].mean()
            policy[action] /= np.float32(chances[action])
            child = _add_child(deal, tree, at, action, totals[action])
            goes_on[action] = tree.spots[child].actor != OVER
            tree.ranges[child, seat] = policy[action]
            if goes_on[action]:
                tree.size[0] -= 1
    chances /= chances.sum()
    going_on = (chances * goes_on).sum()
    # An unlikely continuation is followed less often, and counts for more when it is.
    followed = rolls[0] * _UNLIKELY < going_on
    share = 1.0 if tree.size[0] == first else max(going_on, _UNLIKELY) * followed
    for child in range(first, tree.size[0]):
        node = tree.nodes[child]
        node.share[:] = chances[node.action] * (1 - share) / max(1 - going_on, 1e-9)
    rolled = np.searchsorted(np.cumsum(chances * goes_on), rolls[1] * going_on) if share else -1
    for action in range(ACTIONS):
        # A rare action is sometimes followed too, only to learn the answer. An all-in's is cheap.
        chance = chances[action]
        extra = min(0.8, 40 * chance) if action == ALL_IN else min(0.08, 4 * chance)
        if goes_on[action] and (action == rolled or luck.random() < weight * extra):
            child = _add_child(deal, tree, at, action, totals[action])
            tree.ranges[child, seat] = policy[action]
            tree.nodes[child].share[:] = share if action == rolled else 0.0
            tree.nodes[child].weight = weight * share if action == rolled else 0.7


@compiled
def _add_child(deal: Deal, tree: Tree, at: int, action: int, total: float) -> int:
    child, seats = int(tree.size[0]), len(deal.stacks)
    tree.size[0] += 1
    tree.spots[child] = tree.spots[at]
    for seat in range(seats):
        tree.players[child, seat] = tree.players[at, seat]
        for hand in range(HANDS):
            tree.ranges[child, seat, hand] = tree.ranges[at, seat, hand]
    node, spot, players = tree.nodes[child], tree.spots[child], tree.players[child][:seats]
    node.parent, node.action, node.weight, node.cost = at, action, 0.0, 0.0
    if action == FOLD:
        fold(spot, players)
    else:
        cost = call(spot, players) if action == CALL else raise_to(spot, players, total)
        node.cost = cost if tree.spots[at].actor == deal.hero else 0.0
    return child


@compiled
def _shaping_cost(deal: Deal, spot: SpotRecord, players: Players, action: int) -> float:
    """A made-up cost, to choose between strategies that are worth about the same."""
    actor = players[spot.actor]
    if action == ALL_IN and deal.scales[spot.street, spot.actor] == ONLY_ALL_IN:
        # More bluffs make rivals call a huge bet a little too often, which is the safer error.
        pot, risk = (
            pot_after_call(spot, players),
            min(actor.stack, rival_reach(players, spot.actor)),
        )
        return -_ALL_IN_BONUS * pot * max(0.0, 1 - 2 * pot / risk)
    if action != CALL or spot.street or spot.raises or actor.bet:
        return 0.0
    for seat in range(2, spot.actor):
        if players[seat].live:
            return 0.0
    return _LIMP_COST


@compiled
def _add_up(deal: Deal, tree: Tree, examples: Examples, matchups: Matchups) -> None:
    seats = len(deal.stacks)
    for at in range(tree.size[0] - 1, 0, -1):
        node = tree.nodes[at]
        parent, value = tree.nodes[node.parent], node.value
        if node.cost:
            value -= np.float32(node.cost) * beside_rivals(deal.hero, tree.ranges[at], matchups)
        for hand in range(HANDS):
            parent.value[hand] += node.share[hand] * value[hand]
        if parent.example >= 0:
            pot = pot_after_call(tree.spots[node.parent], tree.players[node.parent][:seats])
            # The 3 keeps the smallest pots' luck from drowning every other example.
            examples.values[parent.example, :, node.action] = value / np.float32(pot + 3)
