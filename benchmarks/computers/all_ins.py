"""Push or fold beside Nash, and whether all-in advice agrees with its figures."""

from collections.abc import Iterator
from random import Random

from benchmarks.computers.matches import BIG_BLIND, deal_board, open_hand
from benchmarks.computers.players import QUICK
from engine.cards.card import PACK
from engine.games.poker.analysis import push_fold
from engine.games.poker.analysis.analyse import CALL, FOLD, analyse, faces_all_in
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.field import Field
from engine.games.poker.strategy.holdings import CLASS

NASH_PUSHES, NASH_CALLS = 58.3, 37.4
_CLOSE = 0.03
_FIELDS = (None, None, Field((50, 30, 20)), Field((40, 30, 20, 10), (900, 4_000, 2_500)))


def heads_up_at_ten() -> tuple[float, float]:
    """The percentages of all holdings that push, and that call."""
    solved = push_fold.solve(open_hand(PACK, 2, 10 * BIG_BLIND).seen_by(None), None)
    pushes = solved.push_values > solved.fold_value
    return 100 * float(pushes[CLASS].mean()), 100 * float(solved.calls[CLASS].mean())


def facing_all_ins(luck: Random) -> Iterator[Hand]:
    """Of 2 to 8 seats and 3 to 150 big blinds, on every street."""
    while True:
        seats, cards = luck.randint(2, 8), luck.sample(PACK, len(PACK))
        stacks = [luck.randint(3, luck.choice((15, 40, 150))) * BIG_BLIND for _ in range(seats)]
        holes = [tuple(cards[5 + 2 * seat :][:2]) for seat in range(seats)]
        hand = Hand.open(stacks, holes, usual_blinds(BIG_BLIND, seats), BIG_BLIND)
        street = luck.choice((0, 0, 3, 4, 5))
        while not hand.betting_done:
            if hand.actor is None:
                hand = deal_board(hand, cards)
            elif len(hand.board) >= street and hand.raises() and luck.random() < 0.5:
                hand = hand.raise_to(hand.raises()[-1])
                while hand.actor is not None and faces_all_in(hand):
                    yield hand
                    hand = QUICK(hand, luck)
                break
            else:
                hand = QUICK(hand, luck) if luck.random() < 0.5 else hand.call()


def contradictions(count: int, seed: int) -> int:
    """Advice that folds or stays against its figures, or leaves out the side that they favour."""
    luck, found = Random(seed), 0
    for _, hand in zip(range(count), facing_all_ins(luck), strict=False):
        analysis = analyse(hand.seen_by(hand.actor), luck.choice(_FIELDS))
        assert analysis.figures
        margin, folds = analysis.figures.equity - analysis.figures.needed, analysis.mix.get(FOLD, 0)
        is_mixed = 0 < folds < 100
        disagrees = folds == (100 if margin > 0 else 0)
        misprices = (analysis.values[CALL] > analysis.values[FOLD]) != (margin > 0)
        found += (is_mixed and abs(margin) > _CLOSE) or (
            abs(margin) > 1e-9 and (disagrees or misprices)
        )
    return found
