"""Simple blackjack: one player against the computer, and an ace is always 11."""

from typing import Self

from msgspec.structs import replace

from engine.cards.card import Card
from engine.cards.deck import Deck
from engine.games.blackjack.moves import HIT, SHUFFLE, STAND, named, told_shuffle, total_text
from engine.games.blackjack.points import DEALER_STANDS, LIMIT, total
from engine.games.game import HOST, Context, Outcome
from engine.games.questions import BlackjackQuestion, Decision, Review
from engine.games.rounds.game import RoundGame
from engine.games.rounds.round import Round
from engine.games.screen import Choice, Row, who

_PLAYER = who(HOST)


class SimpleRound(Round, frozen=True, kw_only=True):
    hand: tuple[Card, ...]
    computer: tuple[Card, ...] = ()  # nothing of it exists until the player stands
    told: tuple[str, ...]
    decisions: tuple[Decision, ...] = ()

    @classmethod
    def deal(cls, deck: Deck) -> Self:
        hand, deck = deck.deal(2)
        return cls(deck=deck, hand=hand, told=(_told(f"{_PLAYER} is dealt", hand, hand),))

    @property
    def people(self) -> tuple[int, ...]:
        return (HOST,)

    @property
    def actor(self) -> int | None:
        # A dealt 21 wins at once, and a bust loses at once: the computer plays for neither.
        return None if self.computer or _total(self.hand) >= LIMIT else HOST

    def moves(self) -> tuple[Choice, ...]:
        return (HIT, STAND, SHUFFLE)

    def play(self, move: str) -> Self:
        if move == SHUFFLE.name:
            told = told_shuffle(self.told, HOST, self.deck)
            return replace(self, deck=self.deck.shuffle(), told=told)
        decision = Decision(self.question(self.moves()), move)
        decided = replace(self, decisions=(*self.decisions, decision))
        return decided._hit() if move == HIT.name else decided._stand("stands")

    def auto_stand(self, player: int) -> Self:
        return self._stand("is away and stands")

    def outcome(self, player: int) -> Outcome:
        own, computer = _total(self.hand), _total(self.computer)
        if own > LIMIT:
            return "lose"
        return "win" if computer > LIMIT or own >= computer else "lose"

    def _hit(self) -> Self:
        card, deck = self.deck.draw()
        hand = (*self.hand, card)
        line = _told(f"{_PLAYER} hits and draws", (card,), hand)
        drawn = replace(self, deck=deck, hand=hand, told=(*self.told, line))
        return drawn._stand("stands") if _total(hand) == LIMIT else drawn

    def _stand(self, verb: str) -> Self:
        computer, deck = self.deck.deal(2)
        told = [
            *self.told,
            f"{_PLAYER} {verb} on {_total(self.hand)}.",
            _told("The computer takes", computer, computer),
        ]
        while _total(computer) < DEALER_STANDS:
            card, deck = deck.draw()
            computer += (card,)
            told.append(_told("The computer draws", (card,), computer))
        return replace(self, deck=deck, computer=computer, told=tuple(told))

    def question(self, moves: tuple[Choice, ...]) -> BlackjackQuestion:
        return BlackjackQuestion(rules="simple", hand=self.hand, moves=(HIT.name, STAND.name))

    def review(self, player: int) -> Review | None:
        return Review(self.decisions) if self.decisions else None

    def rows(self) -> tuple[Row, ...]:
        own = Row(_PLAYER, self.hand, total_text(_total(self.hand)), active=self.actor is not None)
        if not self.computer:
            return (own,)
        return (own, Row("Computer", self.computer, total_text(_total(self.computer))))

    def story(self) -> tuple[str, ...]:
        return self.told

    def status(self) -> str:
        return f"**{_PLAYER}** has {_total(self.hand)}. Hit or stand?"

    def verdict(self, player: int) -> str:
        own, computer = _total(self.hand), _total(self.computer)
        if own > LIMIT:
            why = f"bust with {own}{_ace_note(self.hand)}"
        elif not self.computer:
            why = "21 on the deal"
        elif computer > LIMIT:
            why = f"the computer is bust with {computer}{_ace_note(self.computer)}"
        elif own == computer:
            why = f"{own} each, and a tie goes to the player"
        else:
            why = f"{own} against the computer's {computer}"
        return f"**{_PLAYER} {'wins' if self.outcome(player) == 'win' else 'loses'}**: {why}."


class Simple(RoundGame[SimpleRound], frozen=True, tag="simple"):
    name = "simple"
    family = "blackjack"
    title = "Simple blackjack"
    rule = "An ace is always 11, and a tie goes to the player."
    summary = (
        "You against the computer, with a fresh deck each round. Court cards count 10 and an ace "
        "is always 11, so two aces are a bust. 21 on the deal wins at once; over 21 loses. Once "
        "you stand, the computer draws to 17 or more. The higher total wins, and a tie is yours."
    )

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        deck, game = self._next_deck(context, announced=announced)
        return replace(game, round=SimpleRound.deal(deck))


def _total(cards: tuple[Card, ...]) -> int:
    return total(cards, ace=11)


def _told(opening: str, cards: tuple[Card, ...], hand: tuple[Card, ...]) -> str:
    return f"{opening} {named(cards)}: {total_text(_total(hand))}."


def _ace_note(bust: tuple[Card, ...]) -> str:
    """Players who know other rules take an unexplained bust with an ace for a bug."""
    return ", since an ace is always 11" if total(bust, ace=1) <= LIMIT else ""
