"""What a Hold'em table holds. Its choices, screens and moves are all worked out from this."""

from collections.abc import Mapping
from typing import Self

from msgspec import field
from msgspec.structs import replace

from engine.cards.card import Card
from engine.games.game import HOST, Context, Game
from engine.games.poker.computers.play import Level
from engine.games.poker.holdem.deal import Deal, people
from engine.games.poker.holdem.night import Account, Night
from engine.games.poker.holdem.orbit import Orbit
from engine.games.poker.holdem.seats import Positions, Seats


class HoldemState(Game, frozen=True, kw_only=True):
    buyin: int
    seats: Seats = field(name="ring")
    deal: Deal | None = None  # the hand being played, or else the last one
    previous: Deal | None = None  # the last one, while another is being played
    top: tuple[Card, ...] = ()  # chosen for the first hand
    named_blinds: tuple[int, int] | None = None
    orbit: Orbit | None = None  # of the present blinds. Without one, any may begin.
    clock: int | None = None  # the seconds for a turn, if not the server's
    saved_night: Night | None = field(default=None, name="night")
    named_host: int = HOST
    paused: bool = False
    locked: bool = False
    ending: bool = False  # after this hand
    unlisted: bool = False  # one person and computers, with no public message
    level: Level = "easy"  # of its computers. Tables saved without one had only those.
    hints_give_moves: bool = False  # for chips, from the next hand

    @property
    def chosen_blinds(self) -> tuple[int, int]:
        """The host's latest, which may be waiting for the orbit to end."""
        return self.named_blinds or (self.buyin // 200, self.buyin // 100)

    @property
    def blinds(self) -> tuple[int, int]:
        """For the next hand."""
        return self.orbit.blinds if self.orbit and self.hands_before_change else self.chosen_blinds

    @property
    def hands_before_change(self) -> int:
        """How many more are dealt before the chosen blinds begin, if the seats stay as they are."""
        if self.orbit is None or self.orbit.blinds == self.chosen_blinds:
            return 0
        return self.orbit.hands_left(self.seats, self.deal.big_blind_owner if self.deal else None)

    @property
    def next_number(self) -> int:
        return (self.deal.number if self.deal else self.night.hands) + 1

    @property
    def running(self) -> Deal | None:
        """The hand that is being played, if one is."""
        return self.deal if self.deal and not self.deal.hand.over else None

    @property
    def last_hand(self) -> Deal | None:
        """The latest that has finished."""
        return self.previous if self.running else self.deal

    @property
    def night(self) -> Night:
        if self.saved_night:
            return self.saved_night
        # Release 2551d7e kept no accounts, so its tables' nights begin here.
        return Night(tuple(Account(s.owner, s.stack, played=bool(self.deal)) for s in self.seats))

    @property
    def host(self) -> int | None:
        """Once the host has left, it is whoever has been here longest."""
        seated = self.seated
        if self.named_host in seated:
            return self.named_host
        arrivals = people([account.owner for account in self.night.accounts])
        return next((player for player in arrivals if player in seated), None)

    @property
    def alone(self) -> bool:
        """Whether one person is playing computers."""
        return self.deal is not None and len(self.seated) == 1 and self.deal.solo

    @property
    def stopped(self) -> bool:
        """Whether a pause is in force. A hand allows one, or a host could hold its pot for ever."""
        return self.paused and not (self.running and self.running.was_paused)

    @property
    def deals_by_itself(self) -> bool:
        seats = self.seats
        return self.deal is not None and not self.paused and seats.can_deal and seats.anyone_present

    @property
    def is_for_chips(self) -> bool:
        """Unlike `staked`, also true of a tournament's table whose entrants paid a buy-in."""
        return self.staked

    @property
    def has_public_message(self) -> bool:
        return not self.unlisted

    @property
    def in_round(self) -> bool:
        return self.running is not None

    @property
    def players(self) -> tuple[int, ...]:
        owners = [seat.owner for seat in self.seats]
        owners += [account.owner for account in self.night.accounts]
        for deal in (self.deal, self.previous):
            owners += deal.owners if deal else ()
        return people([*dict.fromkeys(owners)])

    @property
    def seated(self) -> frozenset[int]:
        return frozenset(s.owner for s in self.seats if isinstance(s.owner, int) and not s.left)

    @property
    def stakes(self) -> Mapping[int, int]:
        seats = self.seats if self.staked else ()
        return {s.owner: s.stack for s in seats if isinstance(s.owner, int) and s.stack}

    def without_hand(self) -> Self:
        """As before the running hand's deal, so that the same seats post the blinds again.

        A stack stays as it was at the deal until its hand is settled, so every bet is in it.
        """
        assert self.running
        table = replace(self, deal=None, previous=None)
        if last := self.running.last_positions:
            return replace(table, seats=replace(self.seats, positions=Positions(*last)))
        return replace(table, seats=replace(self.seats, positions=None), orbit=None)

    def stakes_are_barred(self, context: Context) -> bool:
        """Whether it is for chips, and those are turned off or their season has ended."""
        return self.staked and context.why_no_stakes is not None

    def affordable(self, player: int, chips: int, context: Context) -> int:
        """As many of `chips` as the player's wallet holds."""
        return min(chips, context.balance(player)) if self.staked else chips

    def join_chips(self, player: int, context: Context) -> int:
        """The buy-in, or what they left with if more, so that rejoining banks no winnings."""
        return self.affordable(player, max(self.buyin, self.night.of(player).left_with), context)
