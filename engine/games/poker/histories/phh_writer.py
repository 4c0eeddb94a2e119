"""Write a finished hand in the Poker Hand History format (https://phh.readthedocs.io)."""

from collections.abc import Sequence

import tomli_w

from engine.games.poker.betting.hand import Cards, Hand, Move

UNKNOWN = "??"

_CODES = {"fold": "f", "check": "cc", "call": "cc", "bet": "cbr", "raise": "cbr"}


def by_position(amounts: Sequence[int]) -> list[int]:
    """Forced bets from seat order to PHH's order, or back. The two differ only heads-up."""
    return list(reversed(amounts) if len(amounts) == 2 else amounts)


def write_history(
    hand: Hand, blinds: Sequence[int], finishing_stacks: Sequence[int], *, viewer: int, number: int
) -> str:
    """The history of a hand, holding only the cards that `viewer` saw."""
    antes = {move.seat: move.amount for move in hand.moves if move.verb == "ante"}
    fields = {
        "variant": hand.variant.phh_code,
        "antes": by_position([antes.get(seat, 0) for seat in range(len(hand.players))]),
        "blinds_or_straddles": by_position(blinds),
        "min_bet": hand.min_bet,
        "starting_stacks": [player.start for player in hand.players],
        "actions": _actions(hand, viewer),
        "hand": number,
        "players": [
            "Hero" if seat == viewer else f"Seat {seat + 1}" for seat in range(len(hand.players))
        ],
        "finishing_stacks": list(finishing_stacks),
    }
    return f"# You are p{viewer + 1}, the Hero.\n{tomli_w.dumps(fields)}"


def _actions(hand: Hand, viewer: int) -> list[str]:
    hidden = set(range(len(hand.players))) - {viewer, *hand.shown}
    actions = [
        f"d dh p{seat + 1} {cards_text(player.hole)}"
        for seat, player in enumerate(hand.face_down(hidden).players)
    ]
    played = [move for move in hand.moves if move.verb in _CODES]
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


def cards_text(cards: Cards) -> str:
    return "".join(card[0] + card[1].lower() if card else UNKNOWN for card in cards)
