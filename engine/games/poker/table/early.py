"""Moves that are chosen before the player's turn: Check/Fold, Call any, and calling the price."""

from typing import get_args

from engine.games.poker.table.deal import Deal, EarlyKind, EarlyMove
from engine.games.screen import Choice, Style
from engine.structs import replace
from engine.text.messages import Text, msg_for

UNDO = Choice("undo", msg_for("button", "Undo"), anytime=True, discord_only=True)

_KINDS: tuple[EarlyKind, ...] = get_args(EarlyKind)
_CHECK_FOLD = msg_for("button", "Check/Fold")
_CALL_ANY = msg_for("button", "Call any")
_CHECK = msg_for("button", "Check")


def early_choices(deal: Deal, seat: int) -> list[Choice]:
    """They stay open on the player's turn, for a press that crossed with its coming."""
    return [
        Choice(_name(deal, kind), _label(deal, seat, kind), anytime=True, discord_only=True)
        for kind in _KINDS
    ]


def early_buttons(deal: Deal, seat: int) -> list[Choice]:
    """The one that is chosen is lit, and a press undoes it."""
    chosen = deal.early_move(seat)
    return [
        replace(UNDO, label=choice.label, style=Style.PRIMARY)
        if chosen and chosen.kind == kind
        else choice
        for kind, choice in zip(_KINDS, early_choices(deal, seat), strict=True)
    ]


def choose_early(deal: Deal, seat: int, name: str) -> Deal | None:
    """None unless `name` is one of `early_choices`, or Undo."""
    others = tuple(move for move in deal.early if move.seat != seat)
    if name == UNDO.name:
        return replace(deal, early=others)
    for kind in _KINDS:
        if name == _name(deal, kind):
            move = EarlyMove(seat, kind, len(deal.hand.board), deal.hand.price)
            return replace(deal, early=(*others, move))
    return None


def _name(deal: Deal, kind: EarlyKind) -> str:
    """It is good only in this betting round, and a call only at this price."""
    price = deal.hand.price if kind == "call" else ""
    return f"early-{kind}-{deal.number}.{len(deal.hand.board)}.{price}"


def _label(deal: Deal, seat: int, kind: EarlyKind) -> Text:
    if kind != "call":
        return _CHECK_FOLD if kind == "check-fold" else _CALL_ANY
    owed = deal.hand.to_call(seat)
    return msg_for("button", "Call {chips}", chips=owed) if owed else _CHECK
