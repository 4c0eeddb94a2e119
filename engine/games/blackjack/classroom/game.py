"""Classroom blackjack's table: a person plays the dealer, and one deck lasts many rounds."""

from typing import Self

from msgspec.structs import replace

from engine.cards.card import PACK
from engine.cards.deck import Deck
from engine.games.blackjack.classroom.round import ClassroomRound, Hand
from engine.games.blackjack.moves import HIT
from engine.games.game import HOST, Action, Context, Options, Step
from engine.games.rounds.game import RoundGame
from engine.text.errors import Refused

DECKS = ("classroom", "shuffled")

# 1-13 are the ace to the king of spades; then come hearts, diamonds and clubs.
_NUMBERS = (
    2, 46, 45, 26, 11, 25, 16, 31, 24, 32, 35, 6, 17, 19, 38, 1, 33, 44, 52, 39, 47, 49, 23, 27, 37,
    15, 4, 12, 21, 10, 50, 51, 14, 7, 3, 13, 9, 20, 5, 41, 40, 43, 18, 28, 42, 36, 34, 8, 29, 30,
    48, 22,
)  # fmt: skip
_FIXED_ORDER = tuple(PACK[number - 1] for number in _NUMBERS)


class Classroom(RoundGame[ClassroomRound], frozen=True, tag="classroom"):
    name = "classroom"
    family = "blackjack"
    title = "Classroom blackjack"
    rule = "An ace is always 1, and a person plays the dealer."
    summary = (
        "One to five players against a dealer whom a person controls, with every card face up. An "
        "ace is always 1. Turns alternate, one decision each, and standing is final. Over 21 is a "
        "bust; otherwise the higher total wins and equal totals push. One deck goes on from round "
        "to round, in a fixed teaching order unless you ask for a shuffled one."
    )
    why_withheld = (
        "This deck's seed would give away the cards still to come. Ask again once the deck has run "
        "out, or the table has closed."
    )
    accepts = frozenset({"deck", "dealer", "seats"})
    unit = "deck"
    offer = "play the dealer"

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        if options.deck not in (None, *DECKS):
            raise Refused(f"The deck can be {' or '.join(DECKS)}.")
        if options.deck != "shuffled":
            rest = tuple(card for card in _FIXED_ORDER if card not in options.top)
            options = replace(options, top=options.top + rest)
        return super().start(options, seed, context)

    @property
    def cuttable(self) -> bool:
        return not (self.top if self.round is None else self.round.deck.stacked)

    def withholds_proof(self, deck: Deck) -> bool:
        return not self.closed and self.round is not None and deck.seed == self.round.deck.seed

    def cut_story(self) -> tuple[str, ...]:
        story = self.next_deck.story
        if story and self.round is not None:
            story += (f"It starts when this one runs out ({self.round.deck.remaining} left).",)
        return story

    def seat_note(self, player: int) -> str:
        if player == self.lobby.guest:
            return "invited to deal" if player == self.lobby.awaited else "dealer"
        return "also plays the dealer" if player == self._dealer else ""

    @property
    def _dealer(self) -> int:
        if self.lobby.guest is not None:
            return self.lobby.guest
        return HOST if HOST in self.lobby.players else self.lobby.players[0]

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        if self.round is None:
            deck, game = self._next_deck(context, announced=announced)
        else:
            deck, game = self.round.deck, self
        hands = tuple(map(Hand, (*self.lobby.players, self._dealer)))
        game = replace(game, round=ClassroomRound(deck=deck, hands=hands))
        for at in range(len(hands)):
            for _ in range(2):
                game = game._stocked(context)
                game = replace(game, round=game.current.give(at))
            game = replace(game, round=game.current.tell_deal(at))
        return game

    def _move(self, action: Action, context: Context) -> Step:
        game = self._stocked(context) if action.name == HIT.name else self
        return game._advance(game.current.play(action.name))

    def _idled(self) -> ClassroomRound:
        return super()._idled() if self.lobby.solo else self.current.idle()

    def _stocked(self, context: Context) -> Self:
        """This table with a card to draw."""
        if self.current.deck.remaining:
            return self
        # No one round can use up a deck, so a result has been shown since this one began.
        deck, game = self._next_deck(context, announced=self.cuttable, without=self.current.in_play)
        return replace(game, round=self.current.gathered(deck))
