"""A local best response (Lisý and Bowling, 2017), heads-up: a floor on what a player gives away.

It knows how its target plays each holding, and so the target's range. At each turn it folds, calls,
bets the pot or goes all-in, whichever would be best if the hand were then checked down.
"""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from benchmarks.computers.matches import BIG_BLIND, STACK, deal_board, open_hand
from benchmarks.intervals import Estimate
from engine.cards.card import PACK, Card
from engine.games.poker.betting.hand import Hand
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import Numbers, bits, numbers, scores
from engine.games.poker.strategy.holdings import BITS, EVERY, HOLDINGS, Floats, holding, possible
from engine.games.poker.strategy.mix import Play

# The plays that a target may make, and each holding's chance of each.
Target = Callable[[Hand, Numbers], tuple[list[Play], Floats]]

_BOARDS = 40  # for each estimate of equity


def winnings(target: Target, hands: int, *, from_street: int, seed: int = 1) -> Estimate:
    """In big blinds per 100 hands. While the board has fewer cards than `from_street`, it calls."""
    luck = Random(seed)
    pairs = (
        sum(_play(target, seat, from_street, luck) for seat in (0, 1)) for _ in range(hands // 2)
    )
    return Estimate.of([chips / 2 / BIG_BLIND * 100 for chips in pairs])


def _play(target: Target, seat: int, from_street: int, luck: Random) -> float:
    """The chips won against the target's whole range, less the luck of each card and each play.

    Luck is the change in what checking down would win, less its mean, so it averages zero.
    """
    cards = luck.sample(PACK, 9)
    hand = open_hand(cards, 2)
    hole, held = cards[5 + 2 * seat :][:2], holding(cards[7 - 2 * seat :][:2])
    weights = possible(hole).astype(float)
    # Two estimates: if luck were judged by the one that it acts on, errors would count as wins.
    equities, believed = _equities(hole, (), luck), _equities(hole, (), luck)
    fortune = (np.average(equities, weights=weights) - 0.5) * 6 * BIG_BLIND
    while not hand.over:
        if hand.actor == seat:
            passive = len(hand.board) < from_street
            hand = hand.call() if passive else _respond(hand, target, weights, believed)
        elif hand.actor is None:
            before = _worth(hand, seat, weights, equities)
            hand = deal_board(hand, cards)
            board = cards[: len(hand.board)]
            weights = weights * possible(board)
            equities = _equities(hole, board, luck)
            believed = _equities(hole, board, luck) if len(board) == 3 else equities
            fortune += _worth(hand, seat, weights, equities) - before
        else:
            plays, chances = _ask(target, hand, weights)
            ranges = chances.T * weights
            worths = [
                _worth(play.make(hand), seat, after, equities) if after.any() else 0
                for play, after in zip(plays, ranges, strict=True)
            ]
            (made,) = luck.choices(range(len(plays)), chances[held].tolist())
            fortune += worths[made] - np.average(worths, weights=ranges.sum(axis=1))
            hand, weights = plays[made].make(hand), ranges[made]
    return float(_worth(hand, seat, weights, equities) - fortune)


def _respond(hand: Hand, target: Target, weights: Floats, equities: Floats) -> Hand:
    seat = hand.actor
    assert seat is not None
    options = [hand.call(), *([hand.fold()] if hand.to_call(seat) else [])]
    values = [_worth(option, seat, weights, equities) for option in options]
    allowed = hand.raises()
    for total in sorted({min(hand.pot_raise(1), allowed[-1]), allowed[-1]}) if allowed else ():
        raised = hand.raise_to(total)
        plays, chances = _ask(target, raised, weights)
        folds = chances[:, [play.verb == "fold" for play in plays]].sum(axis=1)
        called = (2 * equities - 1) * (STACK - raised.players[seat].stack)
        won = STACK - raised.players[1 - seat].stack
        options.append(raised)
        values.append(float(np.average(folds * won + (1 - folds) * called, weights=weights)))
    return options[int(np.argmax(values))]


def _ask(target: Target, hand: Hand, weights: Floats) -> tuple[list[Play], Floats]:
    plays, known = target(hand, EVERY[weights > 0])
    chances = np.zeros((len(EVERY), len(plays)))
    chances[weights > 0] = known
    return plays, chances


def _worth(hand: Hand, seat: int, weights: Floats, equities: Floats) -> float:
    """What the seat wins if the hand is called, or folded if that is better, and checked down."""
    ours, theirs = (STACK - hand.players[s].stack for s in (seat, 1 - seat))
    if len(hand.live) == 1:
        return theirs if seat in hand.live else -ours
    called = float(2 * np.average(equities, weights=weights) - 1) * max(ours, theirs)
    return max(called, -ours)


def _equities(hole: Sequence[Card], board: Sequence[Card], luck: Random) -> Floats:
    """Against each holding. Exact from the turn on."""
    stub = [card for card in PACK if card not in hole and card not in board]
    if missing := FULL_BOARD - len(board):
        endings = (
            [[c] for c in stub]
            if missing == 1
            else [luck.sample(stub, missing) for _ in range(_BOARDS)]
        )
    boards = np.array([numbers([*board, *ending]) for ending in (endings if missing else [[]])]).T
    ours = scores(boards, numbers(hole)[:, None, None])
    apart = BITS[:, None] & bits(boards) == 0
    lead = np.sign(ours - scores(boards, HOLDINGS[:, :, None])) * apart
    equities: Floats = (1 + lead.sum(axis=1) / np.maximum(apart.sum(axis=1), 1)) / 2
    return equities
