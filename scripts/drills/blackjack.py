"""Casino hands whose best move is clear, whether or not the dealer hits soft 17."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations_with_replacement, groupby
from random import Random

from engine.cards.card import SUITS, Card, rank_label
from engine.coach.blackjack.values import best_move, move_values, shortfall
from engine.coach.drills.spot import BlackjackSpot
from engine.games.blackjack.points import best_total
from engine.games.questions import BlackjackQuestion

_RANKS = "23456789TA"
_CLEAR, _OBVIOUS = 0.02, 0.3  # of the bet, between the best move and the next


def blackjack_spots(rng: Random) -> Iterator[BlackjackSpot]:
    for ranks in _hands(rng):
        hand = tuple(_card(rank, rng) for rank in rng.sample(ranks, len(ranks)))
        moves: tuple[str, ...] = ("hit", "stand")
        if len(hand) == 2:
            moves += ("double", *["split"] * (ranks[0] == ranks[1]), "surrender")
        upcards = [_card(rank, rng) for rank in _RANKS]
        values = [_values(hand, upcard, moves, hits_soft_17=False) for upcard in upcards]
        chart = _chart([best_move(each) for each in values])
        for upcard, each in zip(upcards, values, strict=True):
            best = best_move(each)
            gap = min(shortfall(each, move) for move in moves if move != best)
            other_rule = best_move(_values(hand, upcard, moves, hits_soft_17=True))
            is_plain = best in ("hit", "stand") and (gap > _OBVIOUS or len(chart) == 1)
            if gap >= _CLEAR and other_rule == best and not is_plain:
                yield BlackjackSpot(hand, upcard, {m: round(each[m], 4) for m in moves}, chart)


def _hands(rng: Random) -> Iterator[tuple[str, ...]]:
    """Every pair, and one hand of two cards and one of three for each hard or soft total."""
    alike: dict[object, list[tuple[str, ...]]] = defaultdict(list)
    for size in (2, 3):
        for ranks in combinations_with_replacement(_RANKS, size):
            total, soft = best_total([Card(rank + "S") for rank in ranks])
            if total < 21:
                alike[total, soft, size, size == 2 and ranks[0] == ranks[1]].append(ranks)
    return (rng.choice(hands) for hands in alike.values())


def _card(rank: str, rng: Random) -> Card:
    return Card((rng.choice("TJQK") if rank == "T" else rank) + rng.choice(SUITS))


def _values(
    hand: tuple[Card, ...], upcard: Card, moves: tuple[str, ...], *, hits_soft_17: bool
) -> dict[str, float]:
    return move_values(
        BlackjackQuestion(
            rules="casino", hand=hand, upcard=upcard, moves=moves, hits_soft_17=hits_soft_17
        )
    )


def _chart(best: list[str]) -> dict[str, str]:
    runs = defaultdict(list)
    for move, run in groupby(zip(best, _RANKS, strict=True), key=lambda pair: pair[0]):
        first, *rest = (rank_label(Card(rank + "S")) for _, rank in run)
        runs[move].append(f"{first}\N{EN DASH}{rest[-1]}" if rest else first)
    return {move: ", ".join(each) for move, each in runs.items()}
