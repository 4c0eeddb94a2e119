"""Hold'em's Easy level: a few rules of thumb, in four styles."""

import math
from typing import NamedTuple

from engine.cards.card import Card
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.computers.strength import draw_outs, opening_equity, standing


class PlayStyle(NamedTuple):
    looseness: float  # added to its equity when it weighs a call: higher calls with weaker hands
    aggression: float  # added when it weighs a bet or raise: higher bets with weaker hands
    bluffs: float  # how often it bets a weak hand, given a fair chance
    traps: float  # how often it only checks or calls with a strong one
    sizing: float  # its usual bet, as a share of the pot


STYLES = {
    "careful": PlayStyle(looseness=-0.02, aggression=-0.02, bluffs=0.06, traps=0.05, sizing=0.5),
    "solid": PlayStyle(looseness=0.0, aggression=0.02, bluffs=0.14, traps=0.08, sizing=0.62),
    "bold": PlayStyle(looseness=0.025, aggression=0.06, bluffs=0.28, traps=0.03, sizing=0.75),
    "sly": PlayStyle(looseness=0.035, aggression=-0.01, bluffs=0.18, traps=0.3, sizing=0.55),
}


class Situation(NamedTuple):
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    pot: int
    opening_pot: int  # the pot at the start of this street
    to_call: int
    price: int
    big_blind: int
    opponents: int
    behind: int  # opponents who are yet to act
    raised: int  # bets and raises on this street
    streets_bet: int  # earlier streets on which an opponent bet or raised

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.pot + self.to_call)


def play_by_style(hand: Hand, style: PlayStyle, roll: float, size: float) -> Hand:
    """Play for the actor. `roll` and `size` are random, from 0 to 1."""
    assert hand.actor is not None
    seen = _situation(hand, hand.actor)
    if seen.board:
        stays, raises = _after_the_flop(seen, style, roll)
    else:
        stays, raises = _before_the_flop(seen, style, roll)
    if raises and hand.raises():
        return raised_by(hand, style.sizing * (0.8 + 0.4 * size))
    return hand.call() if stays or not seen.to_call else hand.fold()


def raised_by(hand: Hand, share: float) -> Hand:
    """By about this share of the pot, to a round total."""
    assert hand.actor is not None
    allowed, total = hand.raises(), hand.pot_raise(share)
    total = max(allowed[0], total - total % max(1, hand.min_bet // 2))
    # A raise that would leave almost nothing behind goes all-in, or as near as the limit allows.
    is_most = total > min(allowed[-1], 0.7 * hand.players[hand.actor].reach)
    return hand.raise_to(allowed[-1] if is_most else total)


def _situation(hand: Hand, seat: int) -> Situation:
    cards = known_cards(hand, seat)
    raises = [move for move in hand.moves if move.verb in ("bet", "raise")]
    return Situation(
        hole=cards[:2],
        board=cards[2:],
        pot=hand.winnable(seat),
        opening_pot=sum(player.paid for player in hand.players),
        to_call=hand.to_call(seat),
        price=min(hand.price, hand.players[seat].reach),
        big_blind=hand.min_bet,
        opponents=len(hand.live) - 1,
        behind=sum(player.due for player in hand.players) - 1,
        raised=sum(move.street == len(hand.board) for move in raises),
        streets_bet=len({move.street for move in raises if move.seat != seat} - {len(hand.board)}),
    )


def _before_the_flop(seen: Situation, style: PlayStyle, roll: float) -> tuple[bool, bool]:
    """Whether the hand is worth a call, and whether it is worth a raise."""
    equity = opening_equity(seen.hole)
    if not seen.raised:
        bar = 0.45 + 0.015 * min(seen.behind, 5) + 0.012 * min(seen.opponents - 1, 5)
        steals = seen.behind <= 2 and seen.opponents <= 2 and roll < style.bluffs
        strong = equity + style.aggression > max(bar + 0.02, 0.53) and roll < 1 - style.traps
        return equity + style.looseness > bar - 0.15 * (0.4 - seen.pot_odds), strong or steals
    # A larger raise suggests a stronger hand, and leaves less to win on later streets.
    pressure = min(1.0, math.log2(max(1, seen.price / seen.big_blind)) / 5)
    equity -= 0.14 * pressure + 0.01 * (seen.opponents - 1)
    slack = (style.looseness - 0.11) * (1 - pressure)
    stays = equity + slack > 0.2 + 0.6 * seen.pot_odds
    return (
        stays,
        equity + style.aggression / 2 > 0.58 + 0.05 * pressure and roll < 1 - style.traps,
    )


def _after_the_flop(seen: Situation, style: PlayStyle, roll: float) -> tuple[bool, bool]:
    beaten, matched = standing(seen.hole, seen.board)
    # Assume that a bettor holds a hand in the range above `floor`, or bluffs (15%).
    size = seen.price / seen.opening_pot
    floor = 1 - 0.88**seen.streets_bet * (1 - 0.95 * size / (size + 0.55))
    # Averaging the two counts a tie as half a win.
    heads_up = (
        sum(0.15 * s + 0.85 * max(0.0, s - floor) / (1 - floor) for s in (beaten, matched)) / 2
    )
    equity = heads_up ** (1 + 0.6 * (seen.opponents - 1))
    outs = draw_outs(seen.hole, seen.board)
    equity += (1 - equity) * outs * (0.03 if len(seen.board) == 3 else 0.02)

    stays = matched == 1 or equity + style.looseness > seen.pot_odds + 0.03 * seen.behind
    acts_last = len(seen.board) == 5 and not seen.behind
    if equity + style.aggression > (0.84 if seen.to_call else 0.66):
        return True, acts_last or roll < 1 - style.traps
    chance = style.bluffs * (2 if outs >= 8 else 1) / seen.opponents
    if seen.to_call:
        return stays, outs >= 8 and seen.raised == 1 and roll < chance / 2
    return stays, roll < (chance / 2 if seen.behind else chance)
