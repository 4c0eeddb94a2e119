"""What a play loses against the best one: in big blinds or, in a tournament, in prizes."""

from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from engine.cards.card import PACK
from engine.games.poker.analysis import push_fold, river
from engine.games.poker.analysis.analyse import CLEARLY, Analysis, lookahead, own_holding
from engine.games.poker.analysis.lookahead import Lookahead
from engine.games.poker.analysis.payoffs import chip_worth
from engine.games.poker.analysis.ranges import is_push, ranges
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.strategy.holdings import CLASS, Floats
from engine.games.poker.strategy.mix import Play

_PER_BOARD = 8  # deals that share each sampled board
_BOARDS_IF_SHORT = 10  # a short stack has little left to play for on later streets
_BLUFF = 0.4  # a raise with less equity is a bluff
_SAME_SIZE = 1.5  # a raise that is within this factor of another counts as that one


class Cost(NamedTuple):
    value: float
    margin: float = 0  # two standard errors, where it was sampled


def is_near(hand: Hand, advised: Play, play: Play) -> bool:
    if play.verb != "raise" or advised.verb != "raise":
        return play == advised
    less, more = sorted(each.at_risk(hand) - hand.price for each in (advised, play))
    return more <= _SAME_SIZE * less


class Costs:
    """The cost of each play that is open on one turn."""

    def __init__(self, hand: Hand, field: Field | None, analysis: Analysis) -> None:
        assert hand.actor is not None
        self._hand, self._field, self._analysis = hand, field, analysis
        self._rivals = [seat for seat in hand.live if seat != hand.actor]
        self._clearly = CLEARLY * hand.winnable(hand.actor) * chip_worth(hand, field, hand.actor)
        values = analysis.values or analysis.mix
        self.best = max(values, key=values.__getitem__)

    def advised_as(self, play: Play) -> Play | None:
        """The play in the mix that this one is, or is near enough to."""
        return next((each for each in self._analysis.mix if is_near(self._hand, each, play)), None)

    def of(self, play: Play) -> Cost:
        hand, analysis = self._hand, self._analysis
        known = next((each for each in analysis.values if each.matches(play, hand)), None)
        known = known or self.advised_as(play)
        if known in analysis.values:
            return Cost(analysis.values[self.best] - analysis.values[known])
        if known:  # the strategy mixes only plays that are worth about the same
            return Cost(0)
        if analysis.method == "solver":
            value = river.value_of(hand.seen_by(None), self._field, play, own_holding(hand))
            return Cost(max(0, analysis.values[self.best] - value))
        return self._played_out(play)

    def of_mistake(self, play: Play) -> float | None:
        """The play's cost, or None unless every method of judging it finds a clear loss."""
        cost, analysis = self.of(play), self._analysis
        if cost.value - cost.margin <= self._clearly or self._is_excused(play):
            return None
        if analysis.method not in ("solver", "last call"):
            return cost.value
        ahead = lookahead(self._hand, self._field, solved=False)
        made, *advised = (ahead.values(ahead.ends(p)).mean() for p in (play, *analysis.mix))
        if (second := float(max(advised) - made)) <= self._clearly:
            return None
        return min(cost.value, second) if self.best.verb == "raise" else cost.value

    def _is_excused(self, play: Play) -> bool:
        hand, (_, _, values, figures) = self._hand, self._analysis
        if is_push(hand, play):  # `_played_out` misjudges a push: its rivals ignore the prizes
            solved = push_fold.solve(hand.seen_by(None), self._field)
            return bool(solved.push_values[CLASS[own_holding(hand)]] > solved.fold_value)
        if figures and figures.equity < _BLUFF and self.best.verb == "raise" and play in values:
            # Whether a bluff works depends too much on the rival to call leaving it out a mistake.
            passive = max(value for each, value in values.items() if each.verb != "raise")
            return play.verb != "raise" and passive - values[play] <= self._clearly
        return False

    def _played_out(self, play: Play) -> Cost:
        """This street on many boards, and what later streets add to that on a few."""
        (best_now, best_later), (now, later) = self._best_values, self._values(play)
        gap_now, gap_later = best_now - now, best_later - later
        variance = sum(float(gap.var()) / len(gap) for gap in (gap_now, gap_later))
        if len(self._hand.board) < FULL_BOARD - 1:
            # Every next card is tried, which leaves about half of the boards' own luck.
            by_board = gap_later.reshape(-1, _PER_BOARD).mean(axis=1)
            variance += float(by_board.var()) / len(by_board) / 2
        plain, cost = float(gap_now.mean()), float(gap_now.mean() + gap_later.mean())
        margin = 2 * sqrt(variance)
        # Later streets are the noisy part, and only a clear result there undoes a plain one here.
        if plain > 2 * self._clearly and plain < cost + margin:
            return Cost(max(plain, cost))
        return Cost(max(0, cost), margin)

    @cached_property
    def _best_values(self) -> tuple[Floats, Floats]:
        return self._values(self.best)

    def _values(self, play: Play) -> tuple[Floats, Floats]:
        many, few = self._lookaheads
        whole, street = (few.values(few.ends(play, whole_hand=each)) for each in (True, False))
        return many.values(many.ends(play)), np.subtract(whole, street)

    @cached_property
    def _lookaheads(self) -> tuple[Lookahead, Lookahead]:
        held = ranges(self._hand, self._rivals, self._field)
        boards = len(PACK) - 2 - len(self._hand.board)
        if self._analysis.method == "push or fold":
            boards = _BOARDS_IF_SHORT
        few = Lookahead(self._hand, self._field, held, boards * _PER_BOARD, _PER_BOARD)
        return lookahead(self._hand, self._field), few
