"""A round's life at a table: the deal, each move, the clock and the result."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from engine.cards.card import Card
from engine.cards.deck import Deck, NextDeck
from engine.games.common import (
    CUT,
    HINT,
    LEAVE,
    LINGER_SECONDS,
    LOBBY_SECONDS,
    REVIEWS_OFF,
    SOLO_SECONDS,
    cut_choice,
    cut_story,
)
from engine.games.game import (
    NEWCOMER,
    PUBLIC,
    Action,
    Answer,
    CardPath,
    Context,
    Options,
    Step,
    Transfer,
    Wait,
)
from engine.games.results import Result, RoundView
from engine.games.rounds.lobby import Lobby
from engine.games.rounds.round import Round
from engine.games.rounds.screens import lobby_screen, round_screen
from engine.games.rounds.seating import LobbyGame
from engine.games.screen import Choice, Row, Screen
from engine.structs import replace
from engine.text.messages import Text, msg, msg_for

REVIEW = Choice("review", msg_for("button", "Review"), line=8, private=True)

R = TypeVar("R", bound=Round)


class RoundGame(LobbyGame, Generic[R], frozen=True, kw_only=True):
    """A game supplies `_new_round` and `view`, and its `Round` holds the rules."""

    packs: ClassVar[int] = 1
    why_withheld: ClassVar[Text]  # shown in place of a proof while `withholds_proof` is true

    next_deck: NextDeck
    round: R | None = None  # the round in play, or else the latest
    top: tuple[Card, ...] = ()  # cards to stack on top of the first deck
    turn_seconds: int = 0  # the server's setting when the round was dealt
    seen_events: int = 0  # how many of the round's events came before the latest move

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        return cls._table(options, seed)._deal_if_ready(context, announced=False)

    @property
    def current(self) -> R:
        assert self.round is not None
        return self.round

    @property
    def dealt_in(self) -> tuple[int, ...]:
        return () if self.round is None else self.round.people

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.lobby.members, *self.dealt_in, *self.next_deck.cutters)))

    @property
    def in_round(self) -> bool:
        return self.phase == "playing"

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        if self.closed:
            return ()
        if self.phase != "playing":
            return self._seating_choices(player) + self._review_and_cut(player, context)
        moves = self._moves(context) if player == self.current.actor else ()
        hint = context.settings.hints and len(moves) > 1
        return moves + (HINT,) * hint + self._seating_choices(player)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        """Each choice that is open to anyone."""
        actor, offered = self.actor, dict[str, Choice]()
        for player in sorted((*self.players, NEWCOMER), key=lambda player: player != actor):
            for choice in self.choices(player, context):
                offered.setdefault(choice.name, choice)
        return tuple(sorted(offered.values(), key=lambda choice: choice.line))

    def screen(self, viewer: int | None, context: Context) -> Screen:
        if self.phase == "lobby":
            screen = lobby_screen(self, self.view(viewer) if self.round else None, context)
        else:
            screen = round_screen(self, self.current, self.view(viewer), self.seen_events, context)
        if self.closed or self.phase == "playing" or not self._cuttable:
            return screen
        _, label = self.commitment_labels
        commitment = label, self.next_deck.commitment
        notes = (*screen.notes, *map(Row, self._cut_story()))
        return replace(screen, notes=notes, commitment=commitment)

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        return [("round", *path) for path in self.round.hidden_cards(viewer)] if self.round else ()

    def waits(self) -> tuple[Wait, ...]:
        if self.closed:
            return ()
        if self.phase == "finished":
            return (Wait(LINGER_SECONDS, closes_silently=True),)
        if self.phase == "playing":
            seconds = SOLO_SECONDS if self.lobby.solo else self.turn_seconds
            return (Wait(seconds, self.current.actor, remind=not self.lobby.solo),)
        # The first invitation pings as it is posted. A later one is an edit, and needs a reminder.
        invited = self.lobby.invited
        remind = invited is not None and self.round is not None
        return (Wait(LOBBY_SECONDS, invited, remind=remind, serial=len(self.seated)),)

    def timeout(self, wait: Wait, context: Context) -> Step:
        if self.phase == "playing":
            return self._advance(self._timed_out())
        return self._close() if self.phase == "finished" else self._give_up_waiting()

    def dismiss(self, player: int, context: Context) -> Step:
        game = replace(self, next_deck=self.next_deck.uncut_by(player))
        if self.closed or player not in self.lobby.members:
            return Step(game)
        if self.phase != "playing":
            return game._unseat(player)
        game = replace(game, lobby=self.lobby.without(player))
        stood = self.current.auto_stand(player, "left")
        # Unless it was their turn, the actor's buttons and clock carry on.
        is_actor = player == self.current.actor
        return game._advance(stood) if is_actor else Step(replace(game, round=stood))

    def dismiss_after_hand(self, player: int, context: Context) -> Step:
        # The end of a round frees every seat.
        return self.dismiss(player, context) if self.phase == "lobby" else Step(self)

    def reseeded(self, seed: str, *, dealt_too: bool) -> Step:
        shown = self._next_deck_was_shown
        return Step(replace(self, next_deck=NextDeck(seed, unannounced=shown)), quiet=not shown)

    def call_off(self, context: Context) -> Step:
        step = self._close()
        assert isinstance(step.game, RoundGame)
        return replace(step, game=replace(step.game, round=None, phase="lobby"))

    def wind_up(self, context: Context) -> Step | None:
        return None if self.in_round else self._close()

    def results(self) -> tuple[Result, ...]:
        played = self.current
        # Once no card is hidden, one view serves every player.
        shared = None if played.hidden_cards(PUBLIC) else self.view(PUBLIC)
        return tuple(
            Result(
                player=player,
                outcome=played.outcome(player),
                view=shared or self.view(player),
                net=played.net(player),
                review=played.review(player),
                decks=played.decks,
            )
            for player in played.people
        )

    def _play(self, action: Action, context: Context) -> Step:
        if action.name == LEAVE.name:
            return self.dismiss(action.player, context)
        if self.phase == "playing":
            return self._move(action, context)
        if action.name == CUT.name:
            return Step(replace(self, next_deck=self.next_deck.cut(action.player, action.text)))
        return self._play_seating(action, context)

    def _answer(self, action: Action, context: Context) -> Answer:
        if action.name == HINT.name:
            return self.current.question(self._moves(context))
        review = self.current.review(action.player)
        assert review is not None
        return review

    def _why_not(self, action: Action, context: Context) -> Text:
        if (
            action.name == REVIEW.name
            and action.player in self.dealt_in
            and self.phase != "playing"
        ):
            if context.settings.hints:
                return msg("You had no decision to make in that round.")
            return REVIEWS_OFF
        return super()._why_not(action, context)

    # What a game supplies, or may change.

    def view(self, viewer: int | None) -> RoundView:
        """What `viewer` can see of the current round."""
        raise NotImplementedError

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        """This table with its `round` freshly dealt."""
        raise NotImplementedError

    def withholds_proof(self, deck: Deck) -> bool:
        """Whether a finished round's deck must stay secret while the table is as it is."""
        return False

    @property
    def _cuttable(self) -> bool:
        """Whether the next deck's commitment is shown between rounds, with a Cut button."""
        return True

    @property
    def _next_deck_was_shown(self) -> bool:
        return not self.in_round

    def _cut_story(self) -> tuple[Text, ...]:
        return cut_story(self.next_deck)

    def _moves(self, context: Context) -> tuple[Choice, ...]:
        return self.current.moves()

    def _move(self, action: Action, context: Context) -> Step:
        return self._advance(self.current.play(action.name))

    def _timed_out(self) -> R:
        assert self.current.actor is not None
        return self.current.auto_stand(self.current.actor, "timeout")

    def _payouts(self) -> tuple[Transfer, ...]:
        return ()

    # What every game shares.

    @classmethod
    def _table(cls, options: Options, seed: str, **fields: Any) -> Self:
        return cls(next_deck=NextDeck(seed), lobby=Lobby.of(options), top=options.top, **fields)

    def _review_and_cut(self, player: int, context: Context) -> tuple[Choice, ...]:
        played = player in self.dealt_in
        review = played and context.settings.hints and self.current.review(player) is not None
        cut = self._cuttable and (played or player in self.lobby.members)
        return (REVIEW,) * review + ((cut_choice(self.next_deck),) if cut else ())

    def _take_deck(
        self, context: Context, *, announced: bool, without: tuple[Card, ...] = ()
    ) -> tuple[Deck, Self]:
        """The committed deck, and this table with a new seed for its next one."""
        deck = self.next_deck.deck(announced=announced, packs=self.packs, without=without)
        return deck.stack(self.top), replace(self, next_deck=NextDeck(context.entropy), top=())

    def _deal(self, context: Context, *, announced: bool) -> Step:
        game = self._new_round(context, announced=announced)
        return replace(game, turn_seconds=context.settings.turn_seconds)._advance(game.current)

    def _advance(self, played: R) -> Step:
        seen = self.current.event_count if self.phase == "playing" else 0
        game = replace(self, round=played, seen_events=seen, turn=self.turn + 1)
        if played.actor is not None:
            return Step(replace(game, phase="playing"))
        # A table that others cannot join closes if one of its players has left.
        deserted = not self.lobby.shared and played.people != self.lobby.members
        game = replace(game, phase="finished", closed=deserted)
        return Step(game, game._payouts(), finished=True)
