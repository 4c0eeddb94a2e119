"""Go back over a hand: each decision in it, with the hand as it stood then."""

from collections.abc import Iterator

from engine.games.poker.betting.hand import Hand, Move
from engine.structs import replace

_CHOSEN = ("fold", "check", "call", "bet", "raise")


def decisions(hand: Hand) -> Iterator[tuple[Hand, Move]]:
    chosen = [move for move in hand.moves if move.verb in _CHOSEN]
    if not chosen:
        return
    then = _before_the_betting(hand, chosen[0].seat)
    for move in chosen:
        if then.cards_due:
            then = then.deal(hand.board[len(then.board) : move.street])
        yield then, move
        if move.verb in ("bet", "raise"):
            then = then.raise_to(move.amount)
        else:
            then = then.fold() if move.verb == "fold" else then.call()


def _before_the_betting(hand: Hand, first: int) -> Hand:
    posted = {"ante": [0] * len(hand.players), "blind": [0] * len(hand.players)}
    for move in hand.moves:
        if move.verb in posted:
            posted[move.verb][move.seat] = move.amount
    starts, antes = [player.start for player in hand.players], posted["ante"]
    # The price is a whole big blind, even where its seat had too few chips to post one.
    blinds = [
        max(blind, hand.min_bet) if blind + ante == start else blind
        for blind, ante, start in zip(posted["blind"], antes, starts, strict=True)
    ]
    holes = [player.hole for player in hand.players]
    opened = Hand.open(
        starts,
        holes,
        blinds,
        hand.min_bet,
        antes=antes,
        matched_antes=not hand.dead,
        variant=hand.variant,
    )
    return replace(
        opened,
        actor=first,
        missing_blind=hand.missing_blind,
        short_blinds=hand.short_blinds,
        antes_count=hand.antes_count,
    )
