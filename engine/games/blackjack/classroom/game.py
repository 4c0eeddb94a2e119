"""Classroom blackjack's table: a person plays the dealer, and one deck lasts many rounds."""

from typing import Self

from engine.cards.card import PACK
from engine.cards.deck import Deck
from engine.games.blackjack.classroom.round import ClassroomHand, ClassroomRound
from engine.games.blackjack.classroom.view import ClassroomView
from engine.games.blackjack.moves import HIT
from engine.games.blackjack.terms import server_terms
from engine.games.game import HOST, Action, Context, Options, Step
from engine.games.rounds.game import RoundGame
from engine.games.screen import who
from engine.structs import replace
from engine.text.errors import Refused
from engine.text.messages import Text, msg, msg_for, one_of, plural

DECKS = {"classroom": msg_for("deck", "classroom"), "shuffled": msg_for("deck", "shuffled")}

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
    title = msg("Classroom blackjack")
    short_title = msg_for("game", "Classroom")
    rule = msg("An ace is always 1, and a person plays the dealer.")
    summary = msg(
        "One to five players against a dealer whom a person controls, with every card face up. An "
        "ace is always 1. Turns alternate, one decision each, and standing is final. Over 21 is a "
        "bust; otherwise the higher total wins and equal totals push. One deck goes on from round "
        "to round, in a fixed teaching order unless you ask for a shuffled one."
    )
    why_withheld = msg(
        "This deck's seed would give away the cards still to come. Ask again once the deck has run "
        "out, or the table has closed."
    )
    why_no_proof = msg(
        "This round came from the fixed classroom deck, so there is nothing to prove."
    )
    accepts = frozenset({"deck", "dealer", "seats"})
    view_type = ClassroomView
    commitment_labels = (msg_for("commitment", "This deck"), msg_for("commitment", "Next deck"))
    invitation = msg("**{guest}**, {host} invites you to play the dealer. Do you accept?")
    awaiting_guest = msg("Waiting for **{guest}** to agree to play the dealer.")

    deck_is_retired: bool = False  # its seed may be known, so the next round takes a new one

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        if options.deck not in (None, *DECKS):
            raise Refused(msg("The deck can be {decks}.", decks=one_of(DECKS.values())))
        if options.deck != "shuffled":
            rest = tuple(card for card in _FIXED_ORDER if card not in options.top)
            options = replace(options, top=options.top + rest)
        return super().start(options, seed, context)

    def view(self, viewer: int | None) -> ClassroomView:
        played = self.current
        over = played.actor is None
        return ClassroomView(
            hands=played.hands,
            outcomes=tuple([played.outcome(seat.player) for seat in played.seats]) if over else (),
            at=None if over else played.at,
            events=played.events,
            english_events=played.english_events,
        )

    @property
    def _cuttable(self) -> bool:
        return not (self.top if self.round is None else self.round.deck.stacked)

    def withholds_proof(self, deck: Deck) -> bool:
        return not self.closed and self.round is not None and deck.seed == self.round.deck.seed

    @property
    def _next_deck_was_shown(self) -> bool:
        return self._cuttable

    def reseeded(self, seed: str, *, dealt_too: bool) -> Step:
        # The fixed teaching order is public, so that deck need not be replaced.
        retires = dealt_too and self.round is not None and not self.round.deck.stacked
        game = replace(self, deck_is_retired=self.deck_is_retired or retires)
        return RoundGame.reseeded(game, seed, dealt_too=dealt_too)

    def _cut_story(self) -> tuple[Text, ...]:
        story = super()._cut_story()
        if not story or self.round is None or self.deck_is_retired:
            return story
        when = plural(
            "It starts when this one runs out ({count} left).",
            "It starts when this one runs out ({count} left).",
            self.round.deck.remaining,
        )
        return (*story, when)

    def terms(self, context: Context) -> tuple[Text, ...]:
        if self._cuttable:
            deck = msg("Deck: **shuffled**")
        else:
            deck = msg("Deck: **the fixed classroom order**")
        dealer = msg("Dealer: **{name}**", name=who(self._dealer))
        # A shared table marks the dealer in its list of seats.
        return (deck,) + (dealer,) * (not self.lobby.shared) + server_terms(context)

    def seat_note(self, player: int) -> Text | None:
        if player == self.lobby.invited:
            return msg_for("a seat", "invited to deal")
        if player == self.lobby.guest:
            return msg_for("a seat", "dealer")
        return msg_for("a seat", "also plays the dealer") if player == self._dealer else None

    @property
    def _dealer(self) -> int:
        if self.lobby.guest is not None:
            return self.lobby.guest
        return HOST if HOST in self.lobby.players else self.lobby.players[0]

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        if self.round is None or self.deck_is_retired:
            deck, game = self._take_deck(context, announced=announced)
        else:
            deck, game = self.round.deck, self
        hands = tuple(map(ClassroomHand, (*self.lobby.players, self._dealer)))
        game = replace(game, round=ClassroomRound(deck=deck, hands=hands), deck_is_retired=False)
        for at in range(len(hands)):
            for _ in range(2):
                game = game._with_a_card_left(context)
                game = replace(game, round=game.current.give(at))
            game = replace(game, round=game.current.record(at, "deal"))
        return game

    def _move(self, action: Action, context: Context) -> Step:
        game = self._with_a_card_left(context) if action.name == HIT.name else self
        return game._advance(game.current.play(action.name))

    def _timed_out(self) -> ClassroomRound:
        return super()._timed_out() if self.lobby.solo else self.current.auto_stand_turn()

    def _with_a_card_left(self, context: Context) -> Self:
        """This table, with a new deck if the old one has run out."""
        if self.current.deck.remaining:
            return self
        # A deck outlasts a round, so an earlier result has shown the next deck's commitment.
        deck, game = self._take_deck(
            context, announced=self._cuttable, without=self.current.in_play
        )
        return replace(game, round=self.current.gathered(deck))
