"""The table around any game that is played in rounds: lobby, deal, result, Play again."""

from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import field
from msgspec.structs import replace

from engine.cards.card import Card
from engine.cards.deck import Deck, NextDeck
from engine.games.game import (
    CUT,
    HINT,
    JOIN,
    LINGER_SECONDS,
    LOBBY_SECONDS,
    SOLO_SECONDS,
    Action,
    Answer,
    Context,
    Game,
    Options,
    Result,
    Step,
    Transfer,
    Wait,
)
from engine.games.rounds import screen
from engine.games.rounds.lobby import Lobby
from engine.games.rounds.round import Round
from engine.games.screen import Choice, Screen, Style, who

AGAIN = Choice("again", "Play again", Style.PRIMARY, opens_round=True)
START = Choice("start", "Start", Style.PRIMARY, line=1, opens_round=True)
ACCEPT = Choice("accept", "Accept", Style.POSITIVE, opens_round=True)
DECLINE = Choice("decline", "Decline", Style.NEGATIVE)
LEAVE = Choice("leave", "Leave", line=8, anytime=True)
REVIEW = Choice("review", "Review", line=8, private=True)

R = TypeVar("R", bound=Round)


class RoundGame(Game, Generic[R], frozen=True, kw_only=True):
    """A game supplies `_new_round`, and the `Round` holds its rules.

    Nothing in a lobby raises `turn`, so clicks that cross each other there all count.
    """

    packs: ClassVar[int] = 1
    unit: ClassVar[str] = "deal"  # what one commitment covers
    offer: ClassVar[str] = "a game"  # what a guest is invited to

    lobby: Lobby = field(name="party")
    phase: Literal["lobby", "playing", "finished"] = "lobby"
    round: R | None = None  # the one in play, or else the last
    top: tuple[Card, ...] = ()  # to be moved to the top of the first deck
    turn_seconds: int = 0  # as the house had it at the deal
    told: int = 0  # how much of the round's story came before the last decision
    ending: str = ""  # why a lobby closed

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        return cls._table(options, seed)._proceed(context, announced=False)

    @property
    def current(self) -> R:
        assert self.round is not None
        return self.round

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.lobby.members, *self._dealt_in, *self.next_deck.cutters)))

    @property
    def seated(self) -> frozenset[int]:
        return frozenset() if self.closed or self.phase == "finished" else self.lobby.seated

    @property
    def cuttable(self) -> bool:
        """Whether the next deck's commitment is shown between rounds, with a Cut button."""
        return True

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        if self.closed:
            return ()
        if self.phase != "playing":
            return self._seating(player) + self._asides(player, context)
        choices: tuple[Choice, ...] = ()
        if player == self.current.actor:
            choices = self._moves(context)
            if context.settings.hints and len(choices) > 1:
                choices += (HINT,)
        if self.lobby.shared and player in self.lobby.members:
            choices += (LEAVE,)
        return choices

    def screen(self, context: Context) -> Screen:
        return screen.draw(self)

    def seat_note(self, player: int) -> str:
        """What the lobby says beside a member's name."""
        return ""

    def cut_story(self) -> tuple[str, ...]:
        return self.next_deck.story

    def wait(self) -> Wait:
        if self.phase == "finished":
            return Wait(LINGER_SECONDS, finished=True)
        if self.phase == "playing":
            return Wait(SOLO_SECONDS if self.lobby.solo else self.turn_seconds, self.current.actor)
        # A first invitation notifies as it is posted. A later one is an edit, which does not.
        awaited = self.lobby.awaited
        remind = awaited is not None and self.round is not None
        return Wait(LOBBY_SECONDS, awaited, remind=remind, gathered=len(self.seated))

    def timeout(self, context: Context) -> Step:
        if self.closed:
            return Step(self)
        if self.phase == "playing":
            return self._advance(self._idled())
        if self.phase == "finished":
            return self._close()
        if self.lobby.awaited is not None:
            return self._close(f"{who(self.lobby.awaited)} did not answer in time.")
        return self._close("Nobody pressed Start in time.")

    def dismiss(self, player: int, context: Context) -> Step:
        game = replace(self, next_deck=self.next_deck.uncut_by(player))
        if self.closed or player not in self.lobby.members:
            return Step(game)
        if self.phase != "playing" and not self.lobby.shared:
            return game._close(f"{who(player)} left.")
        game = replace(game, lobby=self.lobby.without(player))
        if self.phase == "playing":
            stood = self.current.auto_stand(player)
            # Somebody else's buttons and clock must not suffer for it.
            is_actor = player == self.current.actor
            return game._advance(stood) if is_actor else Step(replace(game, round=stood))
        if self.phase == "lobby" and not game.seated:
            return Step(game._close("Everyone left.").game, self._refunds(player))
        return Step(game, self._refunds(player))

    def results(self) -> tuple[Result, ...]:
        return tuple(map(self.current.result, self.current.people))

    def _play(self, action: Action, context: Context) -> Step:
        player = action.player
        if action.name == LEAVE.name:
            return self.dismiss(player, context)
        if self.phase == "playing":
            return self._move(action, context)
        match action.name:
            case CUT.name:
                return Step(replace(self, next_deck=self.next_deck.cut(player, action.text)))
            case START.name:
                return self._deal(context, announced=True)
            case DECLINE.name if self.lobby.shared:
                return self.dismiss(player, context)
            case DECLINE.name:
                return self._close(f"{who(player)} declined.")
        return self._sit(action, context)

    def _answer(self, action: Action, context: Context) -> Answer:
        if action.name == HINT.name:
            return self.current.question(self._moves(context))
        review = self.current.review(action.player)
        assert review is not None
        return review

    def _why_not(self, action: Action, context: Context) -> str:
        player, name = action.player, action.name
        if name == REVIEW.name and player in self._dealt_in and self.phase != "playing":
            if context.settings.hints:
                return "You had no decision to make in that round."
            return "Hints and reviews are turned off in this server."
        if name in {JOIN.name, AGAIN.name}:
            if player in self.seated:
                return "You already have a seat."
            if player == self.lobby.awaited:
                return "You have just been invited to play. Press Accept."
            if self.lobby.shared and self.phase == "playing":
                return "A round is being played. Join when it ends."
            if self.lobby.shared and self.phase == "lobby" and self.lobby.full:
                return "No seat is free."
        if name == LEAVE.name and player == self.lobby.awaited:
            return "You have no seat yet. Decline turns the invitation down."
        if name == DECLINE.name and self.phase == "lobby" and player in self.seated:
            return "That is for the member who is invited. Leave gives up your own seat."
        if self.phase == "playing" and player in self._dealt_in and player not in self.seated:
            return "You have left the table. Your hand stands, and is settled with the others."
        if player not in self.seated and JOIN.name in {c.name for c in self._seating(player)}:
            return "Press Join to take a seat first."
        if player not in self.players:
            return f"You are not in this game. Start your own with /{self.family}."
        return super()._why_not(action, context)

    # What a game may change.

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        """This table with its `round` freshly dealt."""
        raise NotImplementedError

    def _moves(self, context: Context) -> tuple[Choice, ...]:
        return self.current.moves()

    def _move(self, action: Action, context: Context) -> Step:
        return self._advance(self.current.play(action.name))

    def _idled(self) -> R:
        assert self.current.actor is not None
        return self.current.auto_stand(self.current.actor)

    def _payouts(self) -> tuple[Transfer, ...]:
        return ()

    def _seating(self, player: int) -> tuple[Choice, ...]:
        """A player's ways into or out of the next round."""
        lobby = self.lobby
        if self.phase == "playing":
            return ()
        if player == lobby.awaited:
            return (ACCEPT, DECLINE)
        if player in self.seated:
            return (START, LEAVE) if lobby.ready else (LEAVE,)
        if self.phase == "lobby" and lobby.full:
            return ()
        again = (AGAIN,) if player in self._dealt_in else ()
        return (*again, JOIN) if lobby.shared and player != lobby.guest else again

    def _sit(self, action: Action, context: Context) -> Step:
        """Take up Join, Accept or Play again."""
        seat = self.lobby.joined_by if self.phase == "lobby" else self.lobby.reopened_by
        game = replace(self, lobby=seat(action.player), phase="lobby")
        return game._proceed(context, announced=True)

    # What every game shares.

    @classmethod
    def _table(cls, options: Options, seed: str, **fields: Any) -> Self:
        return cls(next_deck=NextDeck(seed), lobby=Lobby.of(options), top=options.top, **fields)

    @property
    def _dealt_in(self) -> tuple[int, ...]:
        return () if self.round is None else self.round.people

    def _asides(self, player: int, context: Context) -> tuple[Choice, ...]:
        played = player in self._dealt_in
        review = played and context.settings.hints and self.current.review(player) is not None
        cut = self.cuttable and (played or player in self.lobby.members)
        return (REVIEW,) * review + (CUT,) * cut

    def _next_deck(
        self, context: Context, *, announced: bool, without: tuple[Card, ...] = ()
    ) -> tuple[Deck, Self]:
        """The deck that was committed to, and this table committed to a new one."""
        deck = self.next_deck.deck(announced=announced, packs=self.packs, without=without)
        return deck.stack(self.top), replace(self, next_deck=NextDeck(context.entropy), top=())

    def _proceed(self, context: Context, *, announced: bool) -> Step:
        if self.lobby.shared or not self.lobby.ready:
            return Step(self)
        return self._deal(context, announced=announced)

    def _deal(self, context: Context, *, announced: bool) -> Step:
        game = self._new_round(context, announced=announced)
        return replace(game, turn_seconds=context.settings.turn_seconds)._advance(game.current)

    def _advance(self, played: R) -> Step:
        told = len(self.current.story()) if self.phase == "playing" else 0
        game = replace(self, round=played, told=told, turn=self.turn + 1)
        if played.actor is not None:
            return Step(replace(game, phase="playing"))
        # Without a lobby, nobody can take the place of a member who has gone.
        deserted = not self.lobby.shared and played.people != self.lobby.members
        game = replace(game, phase="finished", closed=deserted)
        return Step(game, game._payouts(), finished=True)

    def _close(self, why: str = "") -> Step:
        closed = replace(self, closed=True, ending=why, turn=self.turn + 1)
        return Step(closed, self._refunds(*self.stakes))

    def _refunds(self, *players: int) -> tuple[Transfer, ...]:
        stakes = self.stakes
        return tuple(Transfer(p, stakes[p], -stakes[p], "refund") for p in players if p in stakes)
