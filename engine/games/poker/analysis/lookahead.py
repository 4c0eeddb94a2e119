"""Play sampled deals on from a play, with everyone using the strategy."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np

from engine.cards.card import Card
from engine.games.poker.analysis.deals import Deals, Luck, sample
from engine.games.poker.analysis.payoffs import nets, worth
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.scores import Numbers, cards_of
from engine.games.poker.strategy.holdings import Floats
from engine.games.poker.strategy.mix import Play, played_percents, policy

_BEST, _WORST = np.iinfo(np.int32).max, -1


class End(NamedTuple):
    """Where the betting stopped in some of the deals. From there they are checked down."""

    hand: Hand
    deals: Numbers


class Lookahead:
    """Values the actor's plays. Each meets the same deals, so luck hardly affects a comparison."""

    def __init__(
        self,
        hand: Hand,
        field: Field | None,
        ranges: dict[int, Floats],
        count: int,
        per_board: int = 1,
    ) -> None:
        assert hand.actor is not None
        self._hand, self._seat, self._count = hand, hand.actor, count
        hole, board = (
            cast(tuple[Card, ...], c) for c in (hand.players[hand.actor].hole, hand.board)
        )
        self._deals: Deals = sample(hand.actor, hole, board, ranges, count, per_board)
        self._field, self._per_board = field, per_board

    def ends(self, play: Play, *, whole_hand: bool = False) -> list[End]:
        """Where this street's betting, or the whole hand's, ends after `play`."""
        return list(self._ends(play.make(self._hand), np.arange(self._count), whole_hand))

    def values(self, ends: list[End], score: int | None = None) -> Floats:
        """Each deal's worth to the actor. `score` replaces their hand's score at showdowns."""
        return worth(self._hand, self._field, self._seat, self._nets(ends, score))

    def chips(self, ends: list[End]) -> float:
        """The chips that the actor wins, on average."""
        return float(self._nets(ends, None)[:, self._seat].mean())

    def _nets(self, ends: list[End], score: int | None) -> Floats:
        won = np.zeros((self._count, len(self._hand.players)))
        for hand, deals in ends:
            scores = {seat: self._deals.scores[seat][deals] for seat in hand.live}
            if score is not None and self._seat in scores:
                scores[self._seat] = np.full(len(deals), score)
            won[deals] = nets(hand, scores)
        return won

    def extremes(self, ends: list[End]) -> tuple[float, float]:
        """The mean worth if the actor loses every showdown, and if they win every one."""
        lose, win = (float(self.values(ends, score).mean()) for score in (_WORST, _BEST))
        return lose, win

    def _ends(self, hand: Hand, deals: Numbers, whole_hand: bool) -> Iterator[End]:
        if self._seat not in hand.live and self._field is None:
            yield End(hand.folded_round(), deals)  # without prizes, who wins is irrelevant
        elif hand.actor is not None:
            for play, some in self._choices(hand, deals):
                yield from self._ends(play.make(hand), some, whole_hand)
        elif whole_hand and self._seat in hand.live and not hand.betting_done:
            boards = deals // self._per_board
            for board in np.unique(boards):
                cards = cards_of(self._deals.boards[:, board * self._per_board])
                dealt = hand.deal(cards[len(hand.board) :][: hand.cards_due])
                yield from self._ends(dealt, deals[boards == board], whole_hand)
        else:
            yield End(hand, deals)

    def _choices(self, hand: Hand, deals: Numbers) -> Iterator[tuple[Play, Numbers]]:
        assert hand.actor is not None
        holdings, which = np.unique(self._deals.held[hand.actor][deals], return_inverse=True)
        plays, shares = policy(hand, holdings)
        dice = Luck(f"{hand.actor}:{len(hand.board)}:{hand.players[hand.actor].acted}")
        rolled = 100 * dice.uniform(self._count)[deals, None]
        chosen = (played_percents(shares).cumsum(axis=1)[which] <= rolled).sum(axis=1)
        return ((plays[at], deals[chosen == at]) for at in np.unique(chosen))
