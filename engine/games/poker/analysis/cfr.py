"""Solve a river's tree by discounted counterfactual regret minimisation (Brown and Sandholm, 2019).

Every array has a row for each of the tree's rows, and a column for each holding.
"""

from collections.abc import Sequence

import numpy as np

from engine.games.poker.analysis.river_tree import Tree
from engine.games.poker.analysis.showdowns import Showdowns
from engine.games.poker.strategy.holdings import Floats

_LEAST_ROUNDS, _CHECK_EVERY = 40, 10
_TINY = 1e-20


class Solver:
    """`shares` is how often each holding goes from a row's parent to that row."""

    def __init__(
        self,
        tree: Tree,
        showdowns: Showdowns,
        ranges: Sequence[Floats],
        elsewhere: Floats | None = None,
        forced: Floats | None = None,
    ) -> None:
        """With a forced tree, `elsewhere` is what each holding gets by any other play, and `forced`
        how often it makes the forced one regardless.
        """
        self.tree, self.showdowns = tree, showdowns
        self.ranges = [each.astype(np.float32) for each in ranges]
        self._elsewhere, self._forced = elsewhere, forced
        # Payoffs are kept relative to `base`, or float32 would lose their small differences.
        self.base = tree.payoffs[:, 0, 1].copy()
        self._payoffs = (tree.payoffs - self.base[:, None, None]).astype(np.float32)
        self.shares = np.ones((len(tree.hands), len(showdowns.holdings)), dtype=np.float32)
        self.rounds = 0

    def solve(self, most_rounds: int, enough: float = 0, pot: Sequence[float] = (1, 1)) -> None:
        """Stops once `exploitability` is under `enough`."""
        regrets, totals = np.zeros_like(self.shares), np.zeros_like(self.shares)
        current = self._normalised(totals)
        for self.rounds in range(1, most_rounds + 1):
            kept, weight = self.rounds**1.5 / (self.rounds**1.5 + 1), float(self.rounds**2)
            for player in (0, 1):
                values, own = self._values(player, current), self._reach(player, current, 1)
                for row, whose, _, children in self.tree.nodes.values():
                    if whose == player:
                        totals[children] += weight * own[children]
                        regret = regrets[children]
                        regret += values[children] - values[row]
                        gains = np.maximum(regret, 0)
                        regret *= 0.5
                        regret += (kept - 0.5) * gains
                        current[children] = self._shares_of(row, gains)
            if enough and self.rounds >= _LEAST_ROUNDS and not self.rounds % _CHECK_EVERY:
                self.shares = self._normalised(totals, force=False)
                if self.exploitability(pot) < enough:
                    return
        self.shares = self._normalised(totals, force=False)

    def exploitability(self, pot: Sequence[float]) -> float:
        """The mean of what each player would gain by a best response, as a share of their `pot`."""
        deals = self.showdowns.met(self.ranges[1][None])[0] @ self.ranges[0]
        gains = (
            (self.best_values(p)[0] - self._values(p, self.shares)[0]) @ self.ranges[p] / pot[p]
            for p in (0, 1)
        )
        return float(sum(gains) / deals / 2)

    def reach(self, player: int) -> Floats:
        """The player's range at each row."""
        return self._reach(player, self.shares, self.ranges[player])

    def best_values(self, player: int) -> Floats:
        """With the best play from each row on, less `base`, times the rival's weight there."""
        return self._values(player, self.shares, best=True)

    def _reach(self, player: int, shares: Floats, start: Floats | float) -> Floats:
        reach = np.empty_like(shares)
        reach[0] = start
        for row, whose, _, children in self.tree.nodes.values():
            reach[children] = reach[row] * shares[children] if whose == player else reach[row]
        return reach

    def _values(self, player: int, shares: Floats, *, best: bool = False) -> Floats:
        tree, shown = self.tree, len(self.tree.showdowns)
        rival = self._reach(1 - player, shares, self.ranges[1 - player])[tree.ends]
        lose, tie, win = self._payoffs[player].T[:, :, None]
        at_ends = lose * self.showdowns.met(rival)
        beaten, not_lost = self.showdowns.beaten(rival[:shown])
        at_ends[:shown] += (tie - lose)[:shown] * not_lost + (win - tie)[:shown] * beaten
        values = np.zeros_like(shares)
        values[tree.ends] = at_ends
        if self._elsewhere is not None and player == tree.nodes[0].player:
            met = self.showdowns.met(self.ranges[1 - player][None])[0]
            values[2] = (self._elsewhere - self.base[player]) * met
        for row, whose, _, children in reversed(tree.nodes.values()):
            if whose != player:
                values[row] = values[children].sum(axis=0)
            elif best:
                values[row] = values[children].max(axis=0)
            else:
                values[row] = (values[children] * shares[children]).sum(axis=0)
        return values

    def _normalised(self, weights: Floats, *, force: bool = True) -> Floats:
        shares = np.ones_like(weights)
        for row, _, _, children in self.tree.nodes.values():
            shares[children] = self._shares_of(row if force else -1, weights[children])
        return shares

    def _shares_of(self, row: int, weights: Floats) -> Floats:
        shares: Floats = weights + np.float32(_TINY)
        shares /= shares.sum(axis=0)
        if row == 0 and self._forced is not None:
            shares *= 1 - self._forced
            shares[0] += self._forced
        return shares
