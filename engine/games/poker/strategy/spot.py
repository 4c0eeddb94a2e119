"""The betting so far, as the network's inputs, and the bets that it chooses among.

Amounts are in big blinds, and there are no cards here. The trainer compiles these same functions
with numba and gives them records with these fields, so they keep to plain loops and numbers.
"""

from collections.abc import Sequence
from math import log

from msgspec import Struct, field

ACTIONS = 6
FOLD, CALL, SMALL, MEDIUM, LARGE, ALL_IN = range(ACTIONS)
STREETS = 4
RIVER = STREETS - 1

# What a player's line holds for each street.
_PASSED, _CALLED, _RAISES, _RAISED = range(4)
_FACTS = 4
LINE_LENGTH = STREETS * _FACTS

_COMMITTED = 0.6  # a bet of more than this share of the stack is made all-in instead
DEEPEST = 1_000.0  # a deeper stack is played as one of this size
_MOST_RIVALS = 7  # more rivals are played as this many


class Player(Struct):
    stack: float
    bet: float = 0.0  # on this street
    paid: float = 0.0  # before this street, but for an ante
    live: bool = True
    due: bool = False
    raised_at: int = 0  # which of the hand's bets and raises was their latest, from 1
    line: list[float] = field(default_factory=lambda: [0.0] * LINE_LENGTH)


class Spot(Struct):
    street: int = 0
    actor: int = 0
    price: float = 0.0
    least_raise: float = 0.0  # as a total; 0 if the actor may not raise
    antes: float = 0.0
    raises: int = 0  # on this street
    all_raises: int = 0


def note_move(spot: Spot, player: Player, chips: float, pot: float) -> None:
    """Add a check, call, bet or raise to the player's line, before its chips join the pot."""
    at = spot.street * _FACTS
    owed = min(chips, spot.price - player.bet)
    if chips > owed + 1e-6:
        player.line[at + _RAISES] = min(player.line[at + _RAISES] + 1, 3.0)
        player.line[at + _RAISED] = 3 * (chips - owed) / (pot + chips)
        spot.raises += 1
        spot.all_raises += 1
        player.raised_at = spot.all_raises
    elif spot.raises:
        player.line[at + _CALLED] = 0.5 + 2 * chips / (pot + chips)
    else:
        player.line[at + _PASSED] = 1.0


def rival_reach(players: Sequence[Player], seat: int) -> float:
    """The most that anyone else can have in on this street."""
    most = 0.0
    for other in range(len(players)):
        if other != seat and players[other].live:
            most = max(most, players[other].bet + players[other].stack)
    return most


def to_call(spot: Spot, players: Sequence[Player]) -> float:
    actor = players[spot.actor]
    price = min(spot.price, rival_reach(players, spot.actor))
    return max(0.0, min(actor.stack, price - actor.bet))


def pot_after_call(spot: Spot, players: Sequence[Player]) -> float:
    """As much of it as the actor has the chips to play for."""
    actor = players[spot.actor]
    pot = spot.antes + to_call(spot, players)
    for player in players:
        pot += min(actor.paid + actor.bet + actor.stack, player.paid + player.bet)
    return pot


def raise_totals(spot: Spot, players: Sequence[Player], scale: float) -> list[float]:
    """The total that each action raises to, or 0. `scale` multiplies the usual sizes."""
    totals = [0.0] * ACTIONS
    if not spot.least_raise:
        return totals
    actor, pot = players[spot.actor], pot_after_call(spot, players)
    totals[ALL_IN] = actor.bet + actor.stack
    most = min(totals[ALL_IN], rival_reach(players, spot.actor))
    if spot.street == 0:
        shares = (0.0, _preflop_share(spot, players, most), 0.0)
    else:
        shares = (0.0, 0.65, 0.0) if spot.raises else (0.33, 0.7, 1.25)
    smaller = 0.0
    for size in range(len(shares)):
        total = max(spot.least_raise, spot.price + shares[size] * scale * pot)
        if shares[size] and 1.2 * smaller < total < _COMMITTED * most:
            totals[SMALL + size] = smaller = total
    return totals


def _preflop_share(spot: Spot, players: Sequence[Player], most: float) -> float:
    limped = False
    for player in players:
        limped = limped or player.line[_PASSED] > 0
    if spot.raises > 1:
        return 0.6
    if spot.raises or limped:
        return 1.1 if most > 35 else 0.8
    return 0.6 if most > 35 else 0.3


def spot_features(spot: Spot, players: Sequence[Player], scale: float) -> list[float]:
    """The network's inputs. They describe the main rival, and the other rivals together."""
    seat, main = spot.actor, _main_rival(players, spot.actor)
    actor, rival = players[seat], players[main]
    owed, pot = to_call(spot, players), pot_after_call(spot, players)
    reach = actor.bet + actor.stack
    most = min(reach, rival_reach(players, seat))
    left = max(0.0, most - actor.bet - owed)
    left_with_main = max(0.0, min(reach, rival.bet + rival.stack) - actor.bet - owed)
    depth = min(actor.paid + most, DEEPEST)
    rivals = due = entered = all_in = later = 0
    depths = 0.0
    for other in range(len(players)):
        player = players[other]
        if other != seat and player.live:
            rivals += 1
            due += player.due
            entered += player.line[_PASSED] + player.line[_CALLED] + player.line[_RAISES] > 0
            all_in += player.stack <= 0
            later += other > seat
            depths += log(1 + min(depth, player.paid + player.bet + player.stack))
    # Each is shifted and scaled to lie within about 2 of zero.
    features = [
        1.0,
        # The street.
        1.0 * (spot.street == 0),
        1.0 * (spot.street == 1),
        1.0 * (spot.street == 2),
        1.0 * (spot.street == RIVER),
        # The rivals, and position.
        1.0 * (len(players) == 2),
        2 / min(rivals, _MOST_RIVALS) - 1,
        min(rivals, _MOST_RIVALS) / 3 - 1,
        min(due, _MOST_RIVALS) / 3,
        min(entered, _MOST_RIVALS) / 2,
        1.0 * (all_in > 0),
        1.0 * (rival.stack <= 0),
        1.0 * (later == 0),
        1.0 * (seat > main),
        # The price: how often it was raised, the pot odds, and its share of the stack.
        1.0 * (spot.raises > 0),
        1.0 * (spot.raises > 1),
        1.0 * (spot.raises > 2),
        1.0 * (owed > 0),
        8 * owed / pot - 2.4 if owed else 0.0,
        log(min(max(owed / max(pot - 2 * owed, 0.1), 0.05), 100)) / 2 if owed else 0.0,
        2 * owed / max(owed + left, 0.1),
        1.0 * (left <= 0),
        1.0 * (spot.least_raise <= 0),
        # The stacks against the pot, and both against the big blind.
        log(1 + min(left, DEEPEST) / pot) - 1.5,
        log(1 + min(left_with_main, DEEPEST) / pot) - 1.5,
        2 * pot / (pot + left),
        log(min(max(pot, 1.0), DEEPEST)) / 1.5 - 1.5,
        log(1 + depth) - 4,
        15 / (5 + depth),
        depths / rivals - log(1 + depth),
        # The forced bets, the size of the raise before the flop, and the scale.
        min(spot.antes, 3.0),
        log(min(max(owed + actor.bet, 1.0), DEEPEST)) / 1.5 if spot.street == 0 else 0.0,
        min(actor.bet, 1.0) if spot.street == 0 else 0.0,
        min(log(scale), 2.5),
    ]
    for whose in (seat, main):
        behind = _behind_preflop(whose, len(players))
        features.append(min(behind, _MOST_RIVALS) / 3)
        features.append(1.0 * (behind == 0))
        features.append(1.0 * (behind == 1))
        features.append(1.0 * (behind == 2))
    # Before the flop, and then this street and the two before it.
    for slot, street in enumerate((0, spot.street, spot.street - 1, spot.street - 2)):
        told = 1.0 * (slot == 0 or street > 0)
        for at in range(max(street, 0) * _FACTS, (max(street, 0) + 1) * _FACTS):
            others = 0.0
            for other in range(len(players)):
                if other != seat and other != main and players[other].live:
                    others = max(others, players[other].line[at])
            features.append(told * actor.line[at])
            features.append(told * rival.line[at])
            features.append(told * others)
    return features


def _main_rival(players: Sequence[Player], seat: int) -> int:
    """Whoever raised last; or else, has put in most."""
    main, best = -1, -1.0
    for other in range(len(players)):
        player = players[other]
        threat = 1e12 * player.raised_at + player.paid + player.bet + player.line[_PASSED] / 4
        if other != seat and player.live and threat >= best:
            main, best = other, threat
    return main


def _behind_preflop(seat: int, seats: int) -> int:
    """How many get their first turn after this seat. Heads-up, seat 0 is the big blind."""
    if seats == 2:
        return seat
    return 1 - seat if seat < 2 else seats + 1 - seat
