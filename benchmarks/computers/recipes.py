"""Simple ways to play that people try against a computer. Training met none of them."""

import math
from random import Random

from benchmarks.computers.matches import Player
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.computers.strength import opening_equity, standing


def steal(hand: Hand, luck: Random) -> Hand:
    """Opens every hand, and goes on only with a good one."""
    if not hand.board and not _raises(hand):
        return _raise(hand, 0.75)
    return _by_strength(hand, calls=0.6, raises=0.88)


def stab(hand: Hand, luck: Random) -> Hand:
    """Opens every hand, and bets 0.4 of the pot whenever checked to."""
    if not _raises(hand):
        return _raise(hand, 0.4 if hand.board else 0.75)
    return _by_strength(hand, calls=0.6, raises=0.92)


def overbet(hand: Hand, luck: Random) -> Hand:
    """Bets twice the pot with its best hands and its worst."""
    if hand.board and not _raises(hand) and not 0.25 < _strength(hand) < 0.85:
        return _raise(hand, 2)
    return _by_strength(hand, calls=0.55, raises=0.92 if hand.board else 0.7)


def value_only(hand: Hand, luck: Random) -> Hand:
    """Never bluffs."""
    return _by_strength(hand, calls=0.65, raises=0.8)


def never_looks(hand: Hand, luck: Random) -> Hand:
    """Bets half the pot when it can be first, and folds to any raise."""
    return _give_up(hand) if _raises(hand) else _raise(hand, 0.5)


def reraise(hand: Hand, luck: Random) -> Hand:
    """Raises the first bet of every street half the time, whatever it holds."""
    if _raises(hand) == 1 and luck.random() < 0.5:
        return _raise(hand, 0.8)
    return _by_strength(hand, calls=0.55, raises=0.8)


def trap(hand: Hand, luck: Random) -> Hand:
    """Limps and calls with anything fair, and raises only very good hands, late."""
    return _by_strength(hand, calls=0.4, raises=0.9 if len(hand.board) > 3 else 1)


def always_call(hand: Hand, luck: Random) -> Hand:
    return hand.call()


def always_all_in(hand: Hand, luck: Random) -> Hand:
    return hand.raise_to(allowed[-1]) if (allowed := hand.raises()) else hand.call()


def always_min_raise(hand: Hand, luck: Random) -> Hand:
    return _raise(hand, 0)


RECIPES: dict[str, Player] = {
    "Steal": steal,
    "Stab": stab,
    "Overbet": overbet,
    "Value only": value_only,
    "Never looks": never_looks,
    "Re-raise": reraise,
    "Trap": trap,
}
MINDLESS: dict[str, Player] = {
    "Always call": always_call,
    "Always all-in": always_all_in,
    "Always minimum raise": always_min_raise,
}


def _by_strength(hand: Hand, *, calls: float, raises: float) -> Hand:
    """The bars rise with each raise, each further rival, and the size of the bet."""
    assert hand.actor is not None
    owed = hand.to_call(hand.actor)
    danger = 0.55 ** max(0, _raises(hand) - 1) * 0.85 ** (len(hand.live) - 2)
    danger *= min(1, 2.2 * (1 - 2 * owed / (hand.pot + owed)) + 0.2)
    weakness = 1 - _strength(hand)
    if weakness < (1 - raises) * danger * 0.5 ** _raises(hand):
        return _raise(hand, 0.75)
    return hand.call() if weakness < (1 - calls) * danger else _give_up(hand)


def _strength(hand: Hand) -> float:
    """About the share of other holdings that the actor's beats."""
    assert hand.actor is not None
    cards = known_cards(hand, hand.actor)
    if hand.board:
        return sum(standing(cards[:2], cards[2:])) / 2
    return 1 / (1 + math.pow(2.718, (0.5 - opening_equity(cards)) * 17))


def _raises(hand: Hand) -> int:
    return sum(m.verb in ("bet", "raise") and m.street == len(hand.board) for m in hand.moves)


def _raise(hand: Hand, share: float) -> Hand:
    if allowed := hand.raises():
        return hand.raise_to(min(max(hand.pot_raise(share), allowed[0]), allowed[-1]))
    return hand.call()


def _give_up(hand: Hand) -> Hand:
    assert hand.actor is not None
    return hand.fold() if hand.to_call(hand.actor) else hand.call()
