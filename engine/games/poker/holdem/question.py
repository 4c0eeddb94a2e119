"""What the coach is told of a hand: only what the player who asks can see."""

from typing import Self

from msgspec.structs import replace

from engine.games.poker.betting.hand import Hand
from engine.games.poker.holdem.deal import Deal
from engine.games.questions import Question


class HoldemQuestion(Question, frozen=True, kw_only=True):
    hand: Hand
    seat: int
    rivals: tuple[int, ...]  # the other seats that are still in
    with_moves: bool = True

    @classmethod
    def of(cls, deal: Deal, player: int, *, with_moves: bool) -> Self:
        seat = deal.owners.index(player)
        rivals = tuple(other for other in deal.contenders if other != seat)
        return cls(hand=seen_by(deal.hand, seat), seat=seat, rivals=rivals, with_moves=with_moves)


class HoldemReview(Question, frozen=True):
    outlasts_turn = True

    number: int
    hand: Hand
    seat: int

    @classmethod
    def of(cls, number: int, hand: Hand, seat: int) -> Self:
        """Without even the cards of a showdown, which came after every decision."""
        return cls(number, seen_by(hand, seat), seat)


def seen_by(hand: Hand, seat: int) -> Hand:
    players = (
        p if s == seat else replace(p, hole=(None, None)) for s, p in enumerate(hand.players)
    )
    return replace(hand, players=tuple(players))
