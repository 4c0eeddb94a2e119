"""What one kind of flop poker has of its own. The betting and the table read only this."""

from collections.abc import Callable, Sequence
from operator import add

from msgspec import Struct

from engine.cards.card import Card
from engine.games.poker.hand_names import describe_hole
from engine.text.messages import Text

Cards = tuple[Card, ...]


class Variant(Struct, frozen=True, kw_only=True):
    name: str  # saved with each hand, and in a hand history's file name
    phh_code: str
    pokerstars_name: str
    hole_cards: int
    pot_limit: bool
    # From the hole cards and the board, the cards whose best five are the player's hand.
    playable: Callable[[Cards, Cards], Cards]
    describe_hole: Callable[[Cards], Text]  # before the flop
    # From a pot's hands, the board and any other cards on show: each hand's share, on average.
    chances: Callable[[Sequence[Cards], Cards, Cards], list[float]]


def _holdem_chances(holes: Sequence[Cards], board: Cards, dead: Cards) -> list[float]:
    from engine.games.poker.chances import holdem_chances  # loads NumPy

    return holdem_chances(holes, board, dead)


HOLDEM = Variant(
    name="holdem",
    phh_code="NT",
    pokerstars_name="Hold'em No Limit",
    hole_cards=2,
    pot_limit=False,
    playable=add,
    describe_hole=describe_hole,
    chances=_holdem_chances,
)

VARIANTS = {variant.name: variant for variant in (HOLDEM,)}
