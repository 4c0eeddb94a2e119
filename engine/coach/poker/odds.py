"""A player's equity, and the equity that a call needs."""

from collections.abc import Sequence

import numpy as np

from engine.cards.card import Card
from engine.games.poker.analysis.analyse import Analysis, Figures
from engine.games.poker.analysis.deals import sample
from engine.games.poker.analysis.payoffs import nets, worth
from engine.games.poker.analysis.ranges import ranges
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards, pot_odds
from engine.games.poker.field import Field
from engine.games.poker.strategy.holdings import Floats

_DEALS = 20_000


def figures_for(hand: Hand, seat: int, field: Field | None, analysis: Analysis | None) -> Figures:
    """The analysis's own figures if it has them, or else an estimate."""
    if analysis and analysis.figures:
        return analysis.figures
    cards = known_cards(hand, seat)
    held = ranges(hand, counted_rivals(hand, seat), field)
    equity = against_ranges(cards[:2], cards[2:], list(held.values()))
    with_prizes = field and hand.actor == seat and hand.to_call(seat)
    return Figures(
        equity, _needed_for_prizes(hand, seat, field) if with_prizes else pot_odds(hand, seat)
    )


def against_ranges(hole: Sequence[Card], board: Sequence[Card], held: Sequence[Floats]) -> float:
    """A hand's average share of the pot, to within a point or two."""
    scored = np.array([*sample(0, hole, board, dict(enumerate(held, 1)), _DEALS).scores.values()])
    winners = scored == scored.max(axis=0)
    return float((winners[0] / winners.sum(axis=0)).mean())


def counted_rivals(hand: Hand, seat: int) -> list[int]:
    """Before the flop, most who are yet to have a turn will fold, so they are left out."""
    rivals, acted = [other for other in hand.live if other != seat], have_acted(hand)
    entered = [s for s in rivals if hand.board or s in acted or not hand.players[s].stack]
    return entered or [max(rivals, key=lambda rival: hand.players[rival].bet)]


def have_acted(hand: Hand) -> set[int]:
    return {move.seat for move in hand.moves if move.verb not in ("ante", "blind")}


def _needed_for_prizes(hand: Hand, seat: int, field: Field | None) -> float:
    """The equity that a call needs in prizes. Like pot odds, it supposes no more betting."""
    outcomes = []
    for end in (hand.fold().folded_round(), hand.call().folded_round()):
        outcomes.append(nets(end, {each: (0, 2) if each == seat else (1, 1) for each in end.live}))
    fold, _, lose, win = worth(hand, field, seat, np.vstack(outcomes))
    if win == lose:  # all who had matched the bet have left
        return pot_odds(hand, seat)
    return float(np.clip((fold - lose) / (win - lose), 0, 1))
