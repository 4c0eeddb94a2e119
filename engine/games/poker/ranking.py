"""The one poker evaluator, under each of the three rankings.

A set of values is kept as an integer with bit 2 for a two, up to bit 14 for an ace.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.cards.card import PACK, SUITS, Card, value

HAND_SIZE = 5
FULL_BOARD = 5
RANKINGS = ("category", "standard", "interview")

# Worst first. Only `category` tells a royal flush apart, and `interview` uses four of them.
CATEGORIES = (
    "high card",
    "pair",
    "two pairs",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
)
# How many cards each of a category's leading values stands for. Any further values are kickers.
GROUPS = {
    "pair": (2,),
    "two pairs": (2, 2),
    "three of a kind": (3,),
    "full house": (3, 2),
    "four of a kind": (4,),
}

_ACE = 14
_REMEMBERED = 512  # every rank that a hand can have would take 2 MB
_STRENGTHS = {category: strength for strength, category in enumerate(CATEGORIES)}
CARD_BITS = {card: 1 << (16 * SUITS.index(card[1]) + value(card)) for card in PACK}


class Rank(NamedTuple):
    """A hand's worth. Under one ranking the greater wins, and equal ranks tie."""

    strength: int
    values: tuple[int, ...]  # what decides within the category, in the order that it counts

    @property
    def category(self) -> str:
        return CATEGORIES[self.strength]


ROYAL = Rank(_STRENGTHS["straight flush"], (_ACE,))


def rank(cards: Sequence[Card], ranking: str = "standard") -> Rank:
    """The rank of five different cards."""
    if ranking == "standard":
        return best_rank(cards)
    if ranking == "category":
        standard = best_rank(cards)
        return _rank("royal flush" if standard == ROYAL else standard.category)
    if ranking == "interview":
        return _interview_rank(cards)
    raise ValueError(f"unknown ranking {ranking!r}")


def best_rank(cards: Iterable[Card]) -> Rank:
    """The standard rank of the best five among five to seven different cards."""
    return rank_of_bits(card_bits(cards))


@lru_cache(_REMEMBERED)  # a screen asks for each hand several times
def two_and_three(hole: tuple[Card, ...], board: tuple[Card, ...]) -> tuple[Card, ...]:
    """The best five of exactly two hole cards and three of the board. Before the flop, the hole."""
    fives = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return max(fives, key=best_rank, default=hole)


def best_five(cards: Sequence[Card]) -> list[Card]:
    """In the order that they are read: the largest group first, and a wheel's ace last."""
    five = max(combinations(cards, 5), key=best_rank)
    values = [value(card) for card in five]
    is_wheel = sorted(values) == [2, 3, 4, 5, _ACE]
    return sorted(
        five,
        key=lambda card: (
            values.count(value(card)),
            value(card) % _ACE if is_wheel else value(card),
        ),
        reverse=True,
    )


def card_bits(cards: Iterable[Card]) -> int:
    """The cards as one integer: a set of values for each suit."""
    bits = 0
    for card in cards:
        bits |= CARD_BITS[card]
    return bits


def rank_of_bits(bits: int) -> Rank:
    s, h, d, c = bits & 0xFFFF, bits >> 16 & 0xFFFF, bits >> 32 & 0xFFFF, bits >> 48

    # Seven cards are too few for a flush as well as a full house or four of a kind.
    for suited in (s, h, d, c):
        if suited.bit_count() >= 5:
            if top := _straight_top(suited):
                return _rank("straight flush", top)
            return _rank("flush", *_highest(suited, 5))

    held = s | h | d | c
    twice = s & h | d & c | (s | h) & (d | c)
    thrice = s & h & (d | c) | d & c & (s | h)
    if four := s & h & d & c:
        return _rank("four of a kind", _top(four), _top(held ^ four))
    if thrice and twice.bit_count() >= 2:
        three = _top(thrice)
        return _rank("full house", three, _top(twice ^ 1 << three))
    if top := _straight_top(held):
        return _rank("straight", top)
    if thrice:
        return _rank("three of a kind", _top(thrice), *_highest(held ^ thrice, 2))
    if twice.bit_count() >= 2:
        high, low = _highest(twice, 2)
        return _rank("two pairs", high, low, _top(held ^ 1 << high ^ 1 << low))
    if twice:
        return _rank("pair", _top(twice), *_highest(held ^ twice, 3))
    return _rank("high card", *_highest(held, 5))


def _interview_rank(cards: Sequence[Card]) -> Rank:
    """The best of flush, three of a kind, pair and high card that the hand contains."""
    values = sorted(map(value, cards), reverse=True)
    if cards[0][1] == cards[1][1] == cards[2][1] == cards[3][1] == cards[4][1]:
        return _rank("flush", *values)
    if len(set(values)) == len(values):
        return _rank("high card", *values)
    # Among five sorted values, any three alike include the middle one.
    if values.count(values[2]) >= 3:
        category, size, start = "three of a kind", 3, values.index(values[2])
    else:
        category, size, start = "pair", 2, 0
        while values[start] != values[start + 1]:
            start += 1
    return _rank(category, values[start], *values[:start], *values[start + size :])


@lru_cache(_REMEMBERED)
def _rank(category: str, *values: int) -> Rank:
    return Rank(_STRENGTHS[category], values)


def _straight_top(values: int) -> int:
    """The top of the best straight among the values, or 0."""
    values |= values >> _ACE << 1  # an ace also plays below the two
    tops = values & values << 1 & values << 2 & values << 3 & values << 4
    return tops and _top(tops)


def _top(values: int) -> int:
    return values.bit_length() - 1


@lru_cache(_REMEMBERED)
def _highest(values: int, count: int) -> tuple[int, ...]:
    highest = []
    for _ in range(count):
        top = values.bit_length() - 1
        highest.append(top)
        values ^= 1 << top
    return tuple(highest)
