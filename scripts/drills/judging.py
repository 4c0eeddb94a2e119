"""Put a Hold'em spot to the coach, and keep it only if the answer is clear."""

from random import Random

import numpy as np

from engine.cards.card import Card
from engine.coach.drills.spot import HoldemSpot
from engine.coach.poker.costs import Costs
from engine.coach.poker.reasons import likeliest
from engine.games.poker.analysis.analyse import CALL, FOLD, analyse, lookahead
from engine.games.poker.analysis.lookahead import Lookahead
from engine.games.poker.analysis.ranges import ranges
from engine.games.poker.scores import cards_of
from engine.games.poker.strategy.holdings import HOLDINGS, Floats
from engine.games.poker.strategy.mix import Play
from engine.structs import replace

_CLEAR = 0.05  # between the equity and the price. A hint calls 3 points close.
_LEAST_COST = 0.1  # in big blinds, or in percent of the prizes
_CLEAR_BLUFF = 0.15  # of the pot
_OPENING_DEALS = 40_000
_CLEAR_OPENING = 0.05  # big blinds


def judged(spot: HoldemSpot, *moves: str) -> HoldemSpot | None:
    """With its costs, if a hint gives just one of `moves` and a review marks each of the others."""
    hand, field = spot.hand, spot.field
    analysis = analyse(hand, field)
    plays = {move: Play(move, spot.raise_to if move == "raise" else 0) for move in moves}
    best = likeliest(analysis.mix)
    if best not in plays.values() or any(play.verb != best.verb for play in analysis.mix):
        return None
    if figures := analysis.figures:
        if abs(figures.equity - figures.needed) < _CLEAR:
            return None
        spot = replace(spot, equity=round(figures.equity, 4), needed=round(figures.needed, 4))
    priced, costs = Costs(hand, field, analysis), {}
    for move, play in plays.items():
        if (cost := 0.0 if play == best else priced.of_mistake(play)) is None:
            return None
        costs[move] = cost
    return _priced(spot, costs)


def judged_bluff(spot: HoldemSpot) -> HoldemSpot | None:
    """A review forgives every bluff that is left out, so it gives no cost.

    Here a hint must always bet, and that must gain against both the solution and the strategy.
    """
    hand, bet = spot.hand, Play("raise", spot.raise_to)
    analysis = analyse(hand)
    if likeliest(analysis.mix) != bet or CALL in analysis.mix:
        return None
    ahead = lookahead(hand, None, solved=False)
    betting, checking = (float(ahead.values(ahead.ends(play)).mean()) for play in (bet, CALL))
    cost = min(analysis.values[bet] - analysis.values[CALL], betting - checking)
    if cost * spot.big_blind < _CLEAR_BLUFF * hand.pot:
        return None
    assert analysis.figures
    spot = replace(spot, equity=round(analysis.figures.equity, 4))
    return _priced(spot, {"call": cost, "raise": 0.0})


def judged_opening(spot: HoldemSpot) -> HoldemSpot | None:
    """A review's few whole hands are too noisy to price an opening.

    So this plays many, with the betting before the flop and none after it.
    """
    hand, plays = spot.hand, {"fold": FOLD, "raise": Play("raise", spot.raise_to)}
    rivals = [seat for seat in hand.live if seat != hand.actor]
    ahead = Lookahead(hand, None, ranges(hand, rivals), _OPENING_DEALS)
    values = {move: ahead.values(ahead.ends(play)) for move, play in plays.items()}
    best = max(values, key=lambda move: values[move].mean())
    gaps = {move: values[best] - each for move, each in values.items()}
    gap = sum(gaps.values(), np.zeros(_OPENING_DEALS))
    is_clear = gap.mean() - 2 * gap.std() / np.sqrt(_OPENING_DEALS) > _CLEAR_OPENING
    shares = analyse(hand).mix
    if not is_clear or likeliest(shares) != plays[best] or {p.verb for p in shares} != {best}:
        return None
    return _priced(spot, {move: float(each.mean()) for move, each in gaps.items()})


def _priced(spot: HoldemSpot, costs: dict[str, float]) -> HoldemSpot | None:
    if sorted(costs.values())[1] < _LEAST_COST:
        return None
    return replace(spot, costs={move: round(cost, 3) for move, cost in costs.items()})


def hole_of(holding: int) -> tuple[Card, ...]:
    return cards_of(HOLDINGS[:, holding])


def drawn(rng: Random, weights: Floats) -> int:
    return rng.choices(range(len(weights)), weights.tolist())[0]
