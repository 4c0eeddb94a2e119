"""A decision with one clear answer, and the coach's figures for it."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.cards.card import Card
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.field import Field
from engine.games.questions import BlackjackQuestion

Kind = Literal["blackjack", "opening", "push", "bubble", "river"]


class BlackjackSpot(Struct, frozen=True, tag="blackjack"):
    hand: tuple[Card, ...]
    upcard: Card
    values: dict[str, float]  # of each move, in the order of the buttons
    chart: dict[str, str]  # the upcards against which each move is the best, such as "2, 7-8"

    @property
    def question(self) -> BlackjackQuestion:
        moves = tuple(self.values)
        return BlackjackQuestion(rules="casino", hand=self.hand, upcard=self.upcard, moves=moves)

    @property
    def answer(self) -> str:
        return max(self.values, key=self.values.__getitem__)

    @property
    def costs(self) -> dict[str, float]:
        return {move: self.values[self.answer] - value for move, value in self.values.items()}


class HoldemSpot(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="holdem"):
    kind: Kind
    stacks: tuple[int, ...]  # before the blinds
    big_blind: int
    prizes: tuple[int, ...] = ()  # in percent
    hole: tuple[Card, ...] = ()
    board: tuple[Card, ...] = ()
    moves: str = ""  # so far: "f" folds, "c" checks or calls, and a number is a raise's total
    raise_to: int = 0  # the one size that is offered
    costs: dict[str, float] = {}  # of "fold", "call" and "raise": in big blinds, or in prizes
    steals: float = 0  # how often everyone folds to an all-in, or to a bluff
    # For one who is first in:
    played: float = 0  # the share of all hands that raise
    weakest: tuple[Card, ...] = ()  # that raises, of those with this top card and these suits
    # For any other:
    equity: float = 0
    needed: float = 0
    pushed: float = 0  # the share of all hands with which the rival goes all-in
    ties: float = 0  # on the river, the share of the rival's hands that split the pot

    @property
    def answer(self) -> str:
        return min(self.costs, key=self.costs.__getitem__)

    @property
    def is_bluff(self) -> bool:
        return self.kind == "river" and self.answer == "raise" and self.equity < 0.5

    @property
    def steals_needed(self) -> float:
        """The folds at which a bluff that loses whenever it is called is as good as a showdown."""
        pot = self.hand.pot
        return (self.raise_to + self.equity * pot) / (self.raise_to + pot)

    @property
    def field(self) -> Field | None:
        return Field(self.prizes, in_percent=True) if self.prizes else None

    @property
    def hand(self) -> Hand:
        seats = len(self.stacks)
        blinds = usual_blinds(self.big_blind, seats)
        hand = Hand.open(self.stacks, [(None, None)] * seats, blinds, self.big_blind)
        for move in self.moves.split():
            if move.isdigit():
                hand = hand.raise_to(int(move))
            else:
                hand = hand.fold() if move == "f" else hand.call()
            if hand.cards_due:
                hand = hand.deal(self.board[len(hand.board) :][: hand.cards_due])
        assert hand.actor is not None
        return hand.reveal(hand.actor, self.hole) if self.hole else hand

    def after(self, hand: Hand, move: str) -> Hand:
        if move == "raise":
            return hand.raise_to(self.raise_to)
        return hand.fold() if move == "fold" else hand.call()


Spot: TypeAlias = BlackjackSpot | HoldemSpot
