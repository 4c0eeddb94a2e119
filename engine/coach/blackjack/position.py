"""A blackjack question reduced to what decides its answer: pips, with no suits or court cards."""

from collections import Counter
from typing import NamedTuple

from engine.cards.card import PACK
from engine.games.blackjack.casino.round import CASINO_PACKS
from engine.games.blackjack.points import pips
from engine.games.questions import BlackjackQuestion

# A card's pips are 1 for an ace and 10 for a court card, whatever the rules make an ace count.
PIPS = range(1, 11)
ACE, TEN = PIPS[0], PIPS[-1]
PACKS = {"casino": CASINO_PACKS, "simple": 1, "classroom": 1}
_PER_PACK = Counter(map(pips, PACK))


class Dealer(NamedTuple):
    """What decides how the dealer's hand is played."""

    upcard: int = 0  # in pips; 0 for Simple's computer, which has no card yet
    hits_soft_17: bool = False
    fixed_ace: bool = False  # always 11, as in Simple, rather than 1 or 11


class Position(NamedTuple):
    hand: tuple[int, ...]  # in pips, lowest first
    shoe: tuple[int, ...]  # how many are unseen of each of PIPS
    dealer: Dealer
    hands: int


def position(question: BlackjackQuestion) -> Position:
    upcard = () if question.upcard is None else (question.upcard,)
    seen = Counter(map(pips, (*question.hand, *upcard, *question.gone)))
    return Position(
        hand=tuple(sorted(map(pips, question.hand))),
        shoe=tuple(_PER_PACK[kind] * PACKS[question.rules] - seen[kind] for kind in PIPS),
        dealer=Dealer(sum(map(pips, upcard)), question.hits_soft_17, question.rules == "simple"),
        hands=question.hands,
    )


def points(kind: int, *, fixed_ace: bool) -> int:
    """The least that a card can count."""
    return 11 if fixed_ace and kind == ACE else kind
