"""Whether the equity that a hint quotes is what hands like that go on to win."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from benchmarks.computers.matches import Player, play_out
from benchmarks.intervals import Estimate
from engine.cards.card import PACK, Card
from engine.coach.poker.odds import counted_rivals, figures_for
from engine.games.poker.analysis.analyse import analyse
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.equity import tally

FIFTHS = 5


class Quote(NamedTuple):
    quoted: float
    actual: float  # against the cards that the rivals really held
    facing_bet: bool


def quotes(players: Sequence[Player], count: int, seed: int) -> list[Quote]:
    """Few from any one hand, so that they are nearly independent. Most are after the flop."""
    luck, found = Random(seed), list[Quote]()
    while len(found) < count:
        cards = luck.sample(PACK, len(PACK))
        *turns, _ = play_out(cards, luck.choices(players, k=luck.choice((2, 4, 6))), luck)
        # Taking one from each hand would favour short hands, in which a rival is about to fold.
        chosen = (hand for hand in turns if luck.random() < (0.12 if hand.board else 0.03))
        found += [_quote(hand, cards[:3]) for hand in chosen]
    return found


def by_fifth(found: Sequence[Quote]) -> list[tuple[int, float, Estimate]]:
    """For each fifth of the scale: how many, the mean quoted, and the error, in points."""
    rows = []
    for fifth in range(FIFTHS):
        some = [q for q in found if min(int(q.quoted * FIFTHS), FIFTHS - 1) == fifth]
        if len(some) < 2:  # too few for an interval, in a very short run
            continue
        errors = Estimate.of([100 * (q.quoted - q.actual) for q in some])
        rows.append((len(some), 100 * sum(q.quoted for q in some) / len(some), errors))
    return rows


def _quote(hand: Hand, flop: Sequence[Card]) -> Quote:
    seat = hand.actor
    assert seat is not None
    seen = hand.seen_by(seat)
    holes = [known_cards(hand, whose)[:2] for whose in (seat, *counted_rivals(hand, seat))]
    # Before the flop, the one that is about to come stands in for all: it is as likely as any.
    actual = tally(holes, known_cards(hand, seat)[2:] or flop).equities[0]
    quoted = figures_for(seen, seat, None, analyse(seen)).equity
    return Quote(quoted, actual, bool(hand.board and hand.to_call(seat)))
