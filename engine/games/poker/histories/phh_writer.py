"""Write a hand in the Poker Hand History format (https://phh.readthedocs.io)."""

from collections.abc import Sequence

import tomli_w

from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.pots import stacks_after
from engine.games.poker.histories.cards import cards_text
from engine.games.poker.histories.hand_history import HandHistory

# Fields of our own:
LIVE_ANTES = "_live_antes"  # the players, from 1, whose ante was a live post
SMALL_BLIND = "_small_blind"  # one that nobody posted, and that a pot limit counts

_CODES = {"fold": "f", "check": "cc", "call": "cc", "bet": "cbr", "raise": "cbr"}


def by_position(amounts: Sequence[int]) -> list[int]:
    """Forced bets from seat order to PHH's order, or back. The two differ only heads-up."""
    return list(reversed(amounts) if len(amounts) == 2 else amounts)


def write_phh(history: HandHistory) -> str:
    hand, seats = history.hand, range(len(history.names))
    antes = [sum(m.amount for m in hand.moves if (m.seat, m.verb) == (s, "ante")) for s in seats]
    # A post raises a pot limit before its owner's turn, so there it stays a negative blind.
    blinds = [blind if hand.variant.pot_limit else max(0, blind) for blind in history.blinds]
    played = [move for move in hand.moves if move.verb in _CODES]
    live_antes = []
    # PHH has no post out of position. One that was given up is an ante, and any other a call.
    if posts := {
        seat: -blind for seat, blind in enumerate(history.blinds) if blind != blinds[seat]
    }:
        first_moves = {move.seat: move for move in reversed(played) if not move.street}
        lost = [seat for seat in posts if seat in first_moves and first_moves[seat].verb == "fold"]
        for seat in lost:
            antes[seat] += posts[seat]
        played = _without_posts(hand, antes, blinds, played)
        # An ante goes whole to the main pot, but a smaller all-in wins only part of a post.
        least = min(hand.players[seat].start for seat in seats if not hand.players[seat].folded)
        live_antes = [seat + 1 for seat in lost if least < posts[seat]]
    fields = {
        "variant": hand.variant.phh_code,
        "antes": by_position(antes),
        "blinds_or_straddles": by_position(blinds),
        "min_bet": hand.min_bet,
        "starting_stacks": [player.start for player in hand.players],
        "actions": _actions(hand, played),
        "hand": history.number,
        "players": history.names,
    }
    if hand.over:
        fields["finishing_stacks"] = stacks_after(hand, history.awarded)
    if live_antes:
        fields[LIVE_ANTES] = live_antes
    if hand.missing_blind:
        fields[SMALL_BLIND] = hand.missing_blind
    heading = "" if history.hero is None else f"# You are p{history.hero + 1}, the Hero.\n"
    return heading + tomli_w.dumps(fields)


def _without_posts(
    hand: Hand, antes: list[int], blinds: list[int], played: list[Move]
) -> list[Move]:
    """The same betting, with a call for each poster who had no turn, as when all-in."""
    stacks, holes = zip(*((player.start, player.hole) for player in hand.players), strict=True)
    again = Hand.open(stacks, holes, blinds, hand.min_bet, antes=antes, variant=hand.variant)
    for move in (move for move in played if not move.street):
        while again.actor not in (None, move.seat):
            again = again.call()
        if again.actor is None:
            break
        if move.verb == "fold":
            again = again.fold()
        elif move.verb == "raise" and move.amount in again.raises():
            again = again.raise_to(move.amount)
        else:
            again = again.call()
    while again.actor is not None:
        again = again.call()
    return [m for m in again.moves if m.verb in _CODES] + [m for m in played if m.street]


def _actions(hand: Hand, played: list[Move]) -> list[str]:
    actions = [
        f"d dh p{seat + 1} {cards_text(player.hole)}" for seat, player in enumerate(hand.players)
    ]
    showdown = [f"p{move.seat + 1} sm" for move in hand.moves if move.verb == "muck"]
    showdown += [f"p{seat + 1} sm {cards_text(hand.players[seat].hole)}" for seat in hand.shown]
    # Hands are shown when the betting ends, which after an all-in is before the board does.
    # With none to show, pokerkit pays the winner only if the mucks come after the board.
    last_bet = played[-1].street if played else 0
    showdown_street = last_bet if hand.shown else len(hand.board)
    for dealt, street in ((0, 0), (0, 3), (3, 4), (4, 5)):
        if dealt < street <= len(hand.board):
            actions.append(f"d db {cards_text(hand.board[dealt:street])}")
        actions += [_action(move) for move in played if move.street == street]
        if street == showdown_street:
            actions += showdown
    return actions


def _action(move: Move) -> str:
    action = f"p{move.seat + 1} {_CODES[move.verb]}"
    return f"{action} {move.amount}" if _CODES[move.verb] == "cbr" else action
