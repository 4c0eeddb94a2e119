"""Seating between rounds: Join, Accept, Decline, Leave, Start and Play again."""

from typing import ClassVar, Literal

from msgspec import Struct

from engine.games.common import (
    ALREADY_SEATED,
    JOIN,
    JOIN_FIRST,
    LEAVE,
    NEXT_DEAL,
    NO_FREE_SEAT,
    START,
    THIS_DEAL,
)
from engine.games.game import Action, Context, Game, Step, Transfer
from engine.games.rounds.lobby import Lobby
from engine.games.screen import Choice, Style
from engine.structs import replace
from engine.text.messages import Message, Text, msg, msg_for

AGAIN = Choice("again", msg_for("button", "Play again"), Style.PRIMARY, opens_round=True)
_INVITATION = -1  # a row of its own, above Play again and Join
ACCEPT = Choice(
    "accept", msg_for("button", "Accept"), Style.POSITIVE, _INVITATION, opens_round=True
)
DECLINE = Choice("decline", msg_for("button", "Decline"), Style.NEGATIVE, _INVITATION)


class Closure(Struct, frozen=True, omit_defaults=True):
    """Why a lobby closed."""

    reason: Literal["unanswered", "unstarted", "declined", "left", "emptied"]
    player: int | None = None


class LobbyGame(Game, frozen=True, kw_only=True):
    """Nothing in a lobby raises `turn`, so simultaneous clicks there all count."""

    commitment_labels: ClassVar[tuple[Text, Text]] = (THIS_DEAL, NEXT_DEAL)
    suggestion: ClassVar[Text | None] = None  # a game to try next, under a lone player's result
    # For a game that takes a guest. Both are given {guest}, and the first also {host}.
    invitation: ClassVar[Message]
    awaiting_guest: ClassVar[Message]  # replaces the invitation at a table that others may join

    lobby: Lobby
    phase: Literal["lobby", "playing", "finished"] = "lobby"
    closure: Closure | None = None
    english_closure: str = ""  # a sentence in place of `closure`, at a table from the first release

    @property
    def dealt_in(self) -> tuple[int, ...]:
        """The people in the round that is being played, or else in the last."""
        raise NotImplementedError

    @property
    def seated(self) -> frozenset[int]:
        return frozenset() if self.closed or self.phase == "finished" else self.lobby.seated

    def terms(self, context: Context) -> tuple[Text, ...]:
        """What the host and the server have chosen, beyond the rule that every screen shows."""
        return ()

    def seat_note(self, player: int) -> Text | None:
        """What the lobby says beside a member's name."""
        return None

    def verdict_note(self, player: int, context: Context) -> Text | None:
        """What follows a player's verdict, while the round's result is on show."""
        return None

    def _deal(self, context: Context, *, announced: bool) -> Step:
        raise NotImplementedError

    def _seating_choices(self, player: int) -> tuple[Choice, ...]:
        """A player's ways into or out of the next round."""
        lobby = self.lobby
        if self.phase == "playing":
            return (LEAVE,) if lobby.shared and player in lobby.members else ()
        if player == lobby.invited:
            return (ACCEPT, DECLINE)
        if player in self.seated:
            return (START, LEAVE) if lobby.ready else (LEAVE,)
        if self.phase == "lobby" and lobby.full:
            return ()
        again = (AGAIN,) if player in self.dealt_in else ()
        return (*again, JOIN) if lobby.shared and player != lobby.guest else again

    def _play_seating(self, action: Action, context: Context) -> Step:
        """Carry out one of `_seating_choices`. Leave goes to `dismiss` instead."""
        match action.name:
            case START.name:
                return self._deal(context, announced=True)
            case DECLINE.name if self.lobby.shared:
                return self.dismiss(action.player, context)
            case DECLINE.name:
                return self._close(Closure("declined", action.player))
        return self._sit(action, context)

    def _sit(self, action: Action, context: Context) -> Step:
        """Carry out Join, Accept or Play again."""
        seat = self.lobby.joined_by if self.phase == "lobby" else self.lobby.reopened_by
        game = replace(self, lobby=seat(action.player), phase="lobby")
        return game._deal_if_ready(context, announced=True)

    def _deal_if_ready(self, context: Context, *, announced: bool) -> Step:
        """A shared table waits for Start instead."""
        if self.lobby.shared or not self.lobby.ready:
            return Step(self)
        return self._deal(context, announced=announced)

    def _unseat(self, player: int) -> Step:
        """Take a member away while no round is being played."""
        if not self.lobby.shared:
            return self._close(Closure("left", player))
        game = replace(self, lobby=self.lobby.without(player))
        if self.phase == "lobby" and not game.seated:
            return Step(game._close(Closure("emptied")).game, self._refunds(player))
        return Step(game, self._refunds(player))

    def _give_up_waiting(self) -> Step:
        invited = self.lobby.invited
        return self._close(Closure("unstarted" if invited is None else "unanswered", invited))

    def _close(self, why: Closure | None = None) -> Step:
        closed = replace(self, closed=True, closure=why, turn=self.turn + 1)
        return Step(closed, self._refunds(*self.stakes))

    def _refunds(self, *players: int) -> tuple[Transfer, ...]:
        stakes = self.stakes
        return tuple(Transfer(p, stakes[p], -stakes[p], "refund") for p in players if p in stakes)

    def _why_not(self, action: Action, context: Context) -> Text:
        player, name, lobby = action.player, action.name, self.lobby
        if name in {JOIN.name, AGAIN.name}:
            if player in self.seated:
                return ALREADY_SEATED
            if player == lobby.invited:
                return msg("You have just been invited to play. Press Accept.")
            if lobby.shared and self.phase == "playing":
                return msg("A round is being played. Join when it ends.")
            if lobby.shared and self.phase == "lobby" and lobby.full:
                return NO_FREE_SEAT
        if name == LEAVE.name and player == lobby.invited:
            return msg("You have no seat yet. Decline turns the invitation down.")
        if name == DECLINE.name and self.phase == "lobby" and player in self.seated:
            return msg("That is for the member who is invited. Leave gives up your own seat.")
        if self.phase == "playing" and player in self.dealt_in and player not in self.seated:
            return msg("You have left the table. Your hand stands, and is settled with the others.")
        if player not in self.seated and JOIN.name in {
            c.name for c in self._seating_choices(player)
        }:
            return JOIN_FIRST
        if player not in self.players:
            return self._not_playing()
        return super()._why_not(action, context)
