"""The decisions that cost one player most in a whole night.

Pricing a decision is slow. So the trained strategy first screens them all, and those that it
doubts most, in the largest pots, are judged as a hand's review judges them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.coach.poker.costs import is_near
from engine.coach.poker.review import (
    NOT_BY_RESULTS,
    Verdict,
    entry,
    hand_heading,
    judge,
    own_decisions,
)
from engine.games.poker.analysis.analyse import method_for
from engine.games.poker.analysis.payoffs import chip_worth
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.field import Field
from engine.games.poker.strategy.mix import Play, mix
from engine.games.poker.table.question import PokerReview
from engine.text.messages import Text, joined, msg, plural

_MOST_JUDGED, _MOST_PRICED = 60, 20  # only a move that the coach would not make is priced
_MOST_SHOWN = 3
_LEAST_DOUBT = 0.05  # where a calculation, and not the strategy, has the last word


class Doubted(NamedTuple):
    worst_cost: float
    round_id: int
    review: PokerReview
    hand: Hand
    move: Move


class Mistake(NamedTuple):
    round_id: int
    review: PokerReview
    verdict: Verdict

    @property
    def text(self) -> Text:
        return joined("\n", hand_heading(self.review), entry(self.verdict, self.review.field))


class NightReview:
    def __init__(self) -> None:
        self.hands = self.decisions = 0
        self.unjudged: list[Doubted] = []
        self._mistakes: list[Mistake] = []

    def steps(self, hands: Iterable[tuple[int, PokerReview]]) -> Iterator[None]:
        """Review hands, each given with its round's id. Other work may be done at each yield."""
        doubted: list[Doubted] = []
        for round_id, review in hands:
            own = [
                each for each in own_decisions(review) if len(each[0].moves) not in review.timeouts
            ]
            self.hands, self.decisions = self.hands + 1, self.decisions + len(own)
            for hand, move in own:
                if worst := _worst_cost(hand, move, review.field):
                    doubted.append(Doubted(worst, round_id, review, hand, move))
            yield
        self.unjudged, priced = sorted(doubted, key=lambda each: -each.worst_cost), 0
        for worst, round_id, review, hand, move in self.unjudged[:_MOST_JUDGED]:
            shown = self.costliest
            is_settled = len(shown) == _MOST_SHOWN and shown[-1].verdict.cost > worst
            if is_settled or priced == _MOST_PRICED:
                return
            verdict = judge(hand, move, review.field)
            del self.unjudged[0]
            priced += not verdict.is_advised
            if verdict.kind == "mistake":
                self._mistakes.append(Mistake(round_id, review, verdict))
            yield

    @property
    def costliest(self) -> list[Mistake]:
        return sorted(self._mistakes, key=lambda each: -each.verdict.cost)[:_MOST_SHOWN]

    @property
    def summary(self) -> Text:
        if not self.decisions:
            return msg("You made no move of your own, so there is nothing to review.")
        counts = joined(
            " · ",
            plural("{count} hand", "{count} hands", self.hands),
            plural("{count} decision", "{count} decisions", self.decisions),
        )
        if self._mistakes:
            found = plural(
                "This decision cost you most:", "These {count} decisions cost you most:",
                len(self.costliest),
            )  # fmt: skip
        elif self.unjudged:
            found = msg("I found no clear mistake in the decisions that mattered most.")
        else:
            found = msg("I found no clear mistake all night. Well played!")
        return joined("\n", counts, found)

    @property
    def small_print(self) -> Text | None:
        unjudged = plural(
            "{count} smaller or less doubtful decision got only a quick look.",
            "{count} smaller or less doubtful decisions got only a quick look.",
            len(self.unjudged),
        )
        if not self.decisions:
            return None
        return joined(" ", unjudged if self.unjudged else None, NOT_BY_RESULTS)


def _worst_cost(hand: Hand, move: Move, field: Field | None) -> float:
    """A quick, high guess at a move's cost. 0 if the coach is sure to accept the move."""
    play = Play.of(move)
    share = sum(n for advised, n in mix(hand).items() if is_near(hand, advised, play)) / 100
    if share and method_for(hand, field) == "strategy":
        return 0
    player = hand.players[move.seat]
    put_in = max(0, play.at_risk(hand) - player.bet) if play.verb == "raise" else 0
    at_stake = hand.winnable(move.seat) + max(put_in, hand.to_call(move.seat))
    return max(_LEAST_DOUBT, 1 - share) * at_stake * chip_worth(hand, field, move.seat)
