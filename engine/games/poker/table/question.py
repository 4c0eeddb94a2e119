"""What the coach is told of a hand: only what the player who asks can see."""

from collections.abc import Iterable
from typing import Self

from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.table.deal import Deal
from engine.games.questions import Question
from engine.structs import replace


class PokerQuestion(Question, frozen=True, kw_only=True):
    hand: Hand
    seat: int
    field: Field | None = None
    with_moves: bool = True

    @classmethod
    def of(cls, deal: Deal, player: int, *, with_moves: bool) -> Self:
        seat = deal.owners.index(player)
        hand = without_leavers(deal.hand.seen_by(seat), deal.left_at)
        return cls(hand=hand, seat=seat, field=deal.field, with_moves=with_moves)


class PokerReview(Question, frozen=True):
    outlasts_turn = True

    number: int
    hand: Hand
    seat: int
    # As in `Deal`:
    field: Field | None = None
    timeouts: tuple[int, ...] = ()
    free_calls: tuple[int, ...] = ()
    left_at: tuple[tuple[int, int], ...] = ()


def without_leavers(hand: Hand, left_at: Iterable[tuple[int, int]]) -> Hand:
    """Those who had left by now will fold in their turn."""
    gone = {seat for seat, moves in left_at if moves <= len(hand.moves) and seat != hand.actor}
    players = (
        replace(each, folded=True, due=False) if seat in gone else each
        for seat, each in enumerate(hand.players)
    )
    emptier = replace(hand, players=tuple(players))
    return emptier if len(emptier.live) > 1 else hand
