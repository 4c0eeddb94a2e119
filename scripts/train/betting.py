"""The betting rules again, compiled, on records that the strategy's own functions can read.

The game's `Hand` is a hundred times too slow to train with. A test holds the two to each other.
"""

import inspect
from collections.abc import Sequence

import numpy as np
from numba import njit
from numba.extending import register_jitable

from engine.games.poker.strategy import spot as spot_module
from engine.games.poker.strategy.spot import (
    LINE_LENGTH,
    RIVER,
    Player,
    Spot,
    note_move,
    rival_reach,
    to_call,
)

for _, _function in inspect.getmembers(spot_module, inspect.isfunction):
    if _function.__module__ == spot_module.__name__:
        register_jitable(_function)

compiled = njit(nogil=True, fastmath=True, error_model="numpy", cache=True)

OVER = -1  # as the actor, once no bet is left to make
PLAYER = np.dtype(
    [
        *((name, "f8") for name in ("stack", "bet", "paid")),
        *((name, "i8") for name in ("raised_at", "turns")),  # the turns taken on this street
        ("line", "f8", LINE_LENGTH),
        *((name, "?") for name in ("live", "due")),
    ],
    align=True,
)
SPOT = np.dtype(
    [
        *((name, "f8") for name in ("price", "least_raise", "full_raise", "antes")),
        *((name, "i8") for name in ("street", "actor", "raises", "all_raises")),
    ]
)


class PlayerRecord(Player):
    """A PLAYER as compiled code sees it. It is only for annotations, and none is ever made."""

    turns: int = 0


class SpotRecord(Spot):
    """Likewise, a SPOT."""

    full_raise: float = 0.0


Players = Sequence[PlayerRecord]


@compiled
def open_hand(
    spot: SpotRecord, players: Players, blinds: np.ndarray, antes: np.ndarray, big_blind: int
) -> None:
    """`players` hold their stacks and nothing else. `big_blind` is a seat."""
    for seat, player in enumerate(players):
        ante = min(antes[seat], player.stack)
        player.bet = min(blinds[seat], player.stack - ante)
        player.stack -= ante + player.bet
        player.live = True
        spot.antes += ante
    spot.price = spot.full_raise = 1.0
    _open_betting(spot, players, big_blind)


@compiled
def fold(spot: SpotRecord, players: Players) -> None:
    players[spot.actor].live = False
    _end_turn(spot, players)


@compiled
def call(spot: SpotRecord, players: Players) -> float:
    """Returns the chips that it cost."""
    owed = to_call(spot, players)
    _put(spot, players, owed)
    _end_turn(spot, players)
    return owed


@compiled
def raise_to(spot: SpotRecord, players: Players, total: float) -> float:
    """Returns the chips that it cost."""
    chips = total - players[spot.actor].bet
    _put(spot, players, chips)
    spot.full_raise = max(spot.full_raise, total - spot.price)
    spot.price = total
    for player in players:
        player.due = player.live and player.stack > 0
    _end_turn(spot, players)
    return chips


@compiled
def _put(spot: SpotRecord, players: Players, chips: float) -> None:
    pot, actor = spot.antes, players[spot.actor]
    for player in players:
        pot += player.paid + player.bet
    note_move(spot, actor, chips, pot)
    actor.bet += chips
    actor.stack = actor.stack - chips if actor.stack - chips > 1e-9 else 0.0


@compiled
def _end_turn(spot: SpotRecord, players: Players) -> None:
    players[spot.actor].due = False
    players[spot.actor].turns += 1
    if _pass_turn(spot, players, spot.actor):
        return
    for player in players:
        player.paid += player.bet
        player.bet, player.turns, player.due = 0.0, 0, False
    if spot.street < RIVER:
        spot.street += 1
        spot.price, spot.full_raise, spot.raises = 0.0, 1.0, 0
        _open_betting(spot, players, -1)


@compiled
def _open_betting(spot: SpotRecord, players: Players, after: int) -> None:
    for seat, player in enumerate(players):
        player.due = player.live and player.stack > 0 and rival_reach(players, seat) > player.bet
    _pass_turn(spot, players, after)


@compiled
def _pass_turn(spot: SpotRecord, players: Players, after: int) -> bool:
    """False if nobody is left to act on this street."""
    for step in range(1, len(players) + 1):
        seat = (after + step) % len(players)
        player, rivals = players[seat], rival_reach(players, seat)
        if player.due and rivals > player.bet:
            reach = player.bet + player.stack
            reopened = not player.turns or spot.price - player.bet > spot.full_raise - 1e-9
            may_raise = reopened and min(reach, rivals) > spot.price + 1e-9
            spot.actor = seat
            spot.least_raise = min(reach, spot.price + spot.full_raise) if may_raise else 0.0
            return True
    spot.actor = OVER
    return False
