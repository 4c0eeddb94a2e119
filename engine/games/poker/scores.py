"""The poker evaluator's verdicts as look-up tables, which NumPy reads for many hands at once.

No rule of poker is written here. The evaluator ranks every kind of five-card hand, and six or seven
cards score as the best five among them. A hand is looked up twice, by its values alone and by what
it holds of the board's commonest suit, and the better score counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import RANKS, SUITS, Card
from engine.games.poker.ranking import best_rank

Numbers = NDArray[np.intp]

_VALUES = len(RANKS)
_SIZES = range(5, 8)
_SETS = 26_950  # of up to six values, with no more than four alike
_CARDS = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}
_SUIT, _VALUE = np.divmod(np.arange(len(_CARDS)), _VALUES)
_BIT = 1 << np.arange(len(_CARDS), dtype=np.int64)
_ONE_SUIT = (1 << _VALUES) - 1
# Added up over a board, these count each suit in one digit of a number in base 6.
_SUIT_TALLY = 6**_SUIT
_COMMONEST_SUIT = (np.arange(6**4)[:, None] // 6 ** np.arange(4) % 6).argmax(axis=1)
# Added up over a hand, these count each value in one digit of a number in base 5.
_VALUE_TALLY = [5**value for value in range(_VALUES)]


class _Tables(NamedTuple):
    # From 0, each card leads from `at` to `steps[at + value]`. The seventh leads to the score.
    # After five or six, the score is `steps[at + _VALUES]`.
    steps: NDArray[np.int32]
    flushes: NDArray[np.int32]  # by the values held in one suit, as bits; 0 for fewer than five


def numbers(cards: Iterable[Card]) -> Numbers:
    """Cards as the tables know them."""
    return np.array([_NUMBERS[card] for card in cards], dtype=np.intp)


def cards_of(numbered: Numbers) -> tuple[Card, ...]:
    return tuple(_CARDS[number] for number in numbered)


def others(cards: Numbers) -> Numbers:
    """The rest of the pack."""
    return np.flatnonzero(_BIT & ~_BIT[cards].sum())


def bits(cards: Numbers) -> NDArray[np.int64]:
    """Each column of cards as a set of bits."""
    sets: NDArray[np.int64] = _BIT.take(cards).sum(axis=0)
    return sets


def scores(boards: Numbers, holes: Numbers) -> NDArray[np.int32]:
    """A score by player and deal, which orders hands as the evaluator does.

    `boards` is indexed by card and deal, and `holes` by card, player and deal. Hole cards that are
    the same in every deal need be given for only one. A hand has five to seven cards in all.
    """
    if (size := len(boards) + len(holes)) not in _SIZES:
        raise ValueError(f"A hand of {size} cards has no score.")
    # A flush needs three of its suit on the board, so no other suit can make one.
    suit = _COMMONEST_SUIT.take(_SUIT_TALLY.take(boards).sum(axis=0))
    suited = (bits(boards) | bits(holes)) >> suit * _VALUES & _ONE_SUIT
    by_values = value_scores([_VALUE.take(cards) for cards in (*boards, *holes)])
    best: NDArray[np.int32] = np.maximum(by_values, flush_scores(suited))
    return best


def value_scores(values: Sequence[Numbers]) -> NDArray[np.int32]:
    """Of hands with no flush, given the value of each of their cards, from 0 for a two."""
    steps = _tables().steps
    at = steps.take(values[0])
    for value in values[1:]:
        at = steps.take(at + value)
    return at if len(values) == _SIZES[-1] else steps.take(at + _VALUES)


def flush_scores(suited: Numbers) -> NDArray[np.int32]:
    """By the values that a hand holds in one suit, as bits. It is 0 for fewer than five."""
    return _tables().flushes.take(suited)


@cache  # 1.4 MB
def _tables() -> _Tables:
    mixed, suited = _five_card_scores()
    return _Tables(_steps(mixed), _flushes(suited))


def _five_card_scores() -> tuple[list[int], dict[int, int]]:
    """Hands of mixed suits in order of their values' tally, and hands of one suit by their bits."""
    mixed, suited = dict(_mixed_fives()), dict(_suited_fives())
    order = {rank: score for score, rank in enumerate(sorted([*mixed.values(), *suited.values()]))}
    return (
        [order[mixed[tally]] for tally in sorted(mixed)],
        {held: order[rank] for held, rank in suited.items()},
    )


def _mixed_fives() -> Iterator[tuple[int, bytes]]:
    for values in combinations_with_replacement(range(_VALUES), 5):
        if values[0] != values[-1]:
            # Taking the suits in turn makes no flush and no card twice.
            cards = [_CARDS[at % 4 * _VALUES + value] for at, value in enumerate(values)]
            yield sum(map(_VALUE_TALLY.__getitem__, values)), _rank(cards)


def _suited_fives() -> Iterator[tuple[int, bytes]]:
    for values in combinations(range(_VALUES), 5):
        yield sum(1 << value for value in values), _rank(map(_CARDS.__getitem__, values))


def _rank(cards: Iterable[Card]) -> bytes:
    """Sorts as the evaluator's rank does, in a quarter of the memory."""
    strength, values = best_rank(cards)
    return bytes((strength, *values))


def _steps(five_card_scores: list[int]) -> NDArray[np.int32]:
    tallies = np.zeros(1, dtype=np.int32)  # every set of values of one size, in order
    best = np.array(five_card_scores, dtype=np.int32)
    steps, end = np.zeros((_SETS, _VALUES + 1), dtype=np.int32), 0
    for size in range(1, 8):
        longer = np.concatenate([tallies[tallies < 4 * one] + one for one in _VALUE_TALLY])
        start, end = end, end + len(tallies)
        level = steps[start:end, :_VALUES]
        best_longer = np.zeros(len(longer), dtype=np.int32)
        if size > 5:
            steps[start:end, _VALUES] = best
        for value, one in enumerate(_VALUE_TALLY):
            possible = tallies // one % 5 < 4
            rows = level[possible, value] = longer.searchsorted(tallies[possible] + one)
            if size > 5:
                best_longer[rows] = np.maximum(best_longer[rows], best[possible])
        if size > 5:
            best = best_longer
        for column in level.T:
            column[:] = best[column] if size == 7 else (end + column) * (_VALUES + 1)
        tallies = longer
    return steps.ravel()


def _flushes(five_card_scores: dict[int, int]) -> NDArray[np.int32]:
    flushes = np.zeros(_ONE_SUIT + 1, dtype=np.int32)
    flushes[list(five_card_scores)] = list(five_card_scores.values())
    held = np.arange(len(flushes))
    for value in range(_VALUES):
        flushes = np.maximum(flushes, flushes[held & ~(1 << value)])
    return flushes
