"""The cards that would improve a Hold'em hand."""

from collections.abc import Sequence

from engine.cards.card import PACK, Card, value
from engine.games.poker.ranking import GROUPS, Rank, best_rank


def outs(hole: Sequence[Card], board: Sequence[Card]) -> dict[str, list[Card]]:
    """On the flop or the turn, the next cards that lift the hand to each category, best first.

    A card that does as much for everyone, such as one that only pairs the board, is left out.
    """
    held = (*hole, *board)
    now = best_rank(held)
    after = {card: best_rank((*held, card)) for card in PACK if card not in held}
    found: dict[str, list[Card]] = {}
    for card in sorted(after, key=after.__getitem__, reverse=True):
        if after[card].strength > now.strength and _is_ours(after[card], hole, board, card):
            found.setdefault(after[card].category, []).append(card)
    return found


def _is_ours(made: Rank, hole: Sequence[Card], board: Sequence[Card], card: Card) -> bool:
    if made.category in GROUPS and made.category != "full house":
        return value(card) in map(value, hole)
    shared = (*board, card)
    return len(shared) < 5 or made > best_rank(shared)
