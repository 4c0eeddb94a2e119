"""How often hands win, against known hands."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards.card import PACK, Card
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers, numbers, others, scores

_CARDS_AT_ONCE = 3  # missing board cards that one batch covers; any more are looped over


Scores = NDArray[np.signedinteger[Any]]  # by player and deal


class Scoring(NamedTuple):
    """One way to make a hand from hole cards and a board."""

    scores: Callable[[Numbers, Numbers], Scores]  # from boards and holes, as `scores.scores`
    # From holes, the board so far and the cards that may come, in batches.
    on_every_board: Callable[[Numbers, Numbers, Numbers], Iterator[Scores]]
    # From holes and dead cards, the same as `chances`, where there is a quicker way to count.
    before_the_flop: Callable[[Sequence[Sequence[Card]], Sequence[Card]], list[float]] | None = None

    def chances(
        self, holes: Sequence[Sequence[Card]], board: Sequence[Card], dead: Sequence[Card] = ()
    ) -> list[float]:
        """Each hand's average share. Any card that is not named may come, even a folded one."""
        if self.before_the_flop and not board:
            return self.before_the_flop(holes, dead)
        return tally(holes, board, dead=dead, scoring=self).equities


def _on_every_board(holes: Numbers, board: Numbers, unseen: Numbers) -> Iterator[Scores]:
    return (scores(boards, holes) for boards in boards_from(board, unseen))


ANY_FIVE = Scoring(scores, _on_every_board)


class Tally(NamedTuple):
    boards: int
    wins: list[int]  # boards that each hand wins alone
    ties: int  # boards on which two or more hands share the pot
    equities: list[float]  # each hand's average share of the pot


def tally(
    hands: Sequence[Sequence[Card]],
    board: Sequence[Card] = (),
    progress: Callable[[int, int], None] | None = None,
    dead: Sequence[Card] = (),
    scoring: Scoring = ANY_FIVE,
) -> Tally:
    """Play known hands on every board that can come. `progress` gets boards done and in all."""
    seen = numbers(card for cards in (board, *hands) for card in cards)
    holes = seen[len(board) :].reshape(len(hands), -1).T[:, :, None]
    unseen = others(np.concatenate((seen, numbers(dead))))
    total = comb(len(unseen), FULL_BOARD - len(board))
    wins, shares = np.zeros(len(hands), dtype=np.int64), np.zeros(len(hands))
    done = 0
    for scored in scoring.on_every_board(holes, seen[: len(board)], unseen):
        winners = scored == scored.max(axis=0)
        sharing = winners.sum(axis=0)
        wins += (winners & (sharing == 1)).sum(axis=1)
        shares += (winners / sharing).sum(axis=1)
        done += scored.shape[1]
        if progress:
            progress(done, total)
    return Tally(total, wins.tolist(), total - int(wins.sum()), (shares / total).tolist())


def boards_from(board: Numbers, unseen: Numbers) -> Iterator[Numbers]:
    """Every way to finish a board, one in each column, in batches."""
    missing = FULL_BOARD - len(board)
    if missing <= _CARDS_AT_ONCE:
        yield _beside(board, unseen.take(choices(len(unseen), missing)))
        return
    for highest in combinations(range(_CARDS_AT_ONCE, len(unseen)), missing - _CARDS_AT_ONCE):
        lower = unseen.take(choices(highest[0], _CARDS_AT_ONCE))
        yield _beside(np.concatenate((board, unseen.take(highest))), lower)


def _beside(fixed: Numbers, varying: Numbers) -> Numbers:
    """The same cards put at the head of every column."""
    return np.concatenate((np.repeat(fixed[:, None], varying.shape[1], axis=1), varying))


def choices(among: int, count: int) -> NDArray[np.int8]:
    """Every choice of `count` numbers below `among`, one in each column."""
    return _choices_in_pack(count)[:, : comb(among, count)]


@cache  # 70 kB in all
def _choices_in_pack(count: int) -> NDArray[np.int8]:
    # In this order the choices from any smaller number of cards come first.
    every = list(combinations(reversed(range(len(PACK))), count))[::-1]
    return np.array(every, dtype=np.int8).T.copy()
