"""Moves and mixes, as hints and reviews name them."""

from typing import TYPE_CHECKING

from engine.coach.figures import percent
from engine.games.poker.betting.hand import Hand, Move
from engine.text.messages import Text, joined, msg, msg_for

if TYPE_CHECKING:  # it loads NumPy, which a drill does without
    from engine.games.poker.strategy.mix import Mix

_MOVES = {
    "fold": msg_for("a move", "Fold"),
    "check": msg_for("a move", "Check"),
    "call": msg_for("a move", "Call"),
    "bet": msg_for("a move", "Bet {chips}"),
    "raise": msg_for("a move", "Raise to {chips}"),
}
_ALL_IN = msg_for("a move", "All-in")


def move_text(move: Move) -> Text:
    if move.all_in and move.verb != "call":
        return _ALL_IN
    return _MOVES[move.verb].fill(chips=move.amount)


def mix_text(hand: Hand, mix: "Mix") -> Text:
    """The likeliest first: "Raise to 30: 70%, Call: 30%"."""
    return joined(
        ", ",
        *(
            msg(
                "{move}: {share}", move=move_text(play.as_move(hand)), share=percent(share / 100, 0)
            )
            for play, share in sorted(mix.items(), key=lambda item: -item[1])
        ),
    )
