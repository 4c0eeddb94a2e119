"""What a cash game holds. Its choices, screens and moves are all worked out from this."""

from collections.abc import Mapping
from typing import ClassVar

from engine.games.game import HOST, Context
from engine.games.poker.cash.night import Night
from engine.games.poker.cash.orbit import Orbit
from engine.games.poker.table.deal import Owner, people
from engine.games.poker.table.seats import MOST_SEATS
from engine.games.poker.table.state import PokerTable
from engine.games.poker.variant import Variant
from engine.games.seated import SeatedGame
from engine.text.messages import Message


class CashState(SeatedGame, frozen=True, kw_only=True):
    variant: ClassVar[Variant]
    hand_title: ClassVar[Message]  # for chips; given {number}, {small} and {big}
    practice_title: ClassVar[Message]  # the same, without chips at stake

    table: PokerTable
    buyin: int
    named_blinds: tuple[int, int] | None = None
    orbit: Orbit | None = None  # of the present blinds. Without one, any may begin.
    night: Night = Night()
    named_host: int = HOST
    paused: bool = False
    locked: bool = False
    ending: bool = False  # after this hand
    closed_by_hand: bool = False  # by the end of its last hand, which nobody has seen yet
    waiting: tuple[int, ...] = ()  # for a seat, the first in line first
    unlisted: bool = False  # one person and computers, with no public message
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
        return self.orbit.hands_left(self.table)

    @property
    def next_number(self) -> int:
        return (self.table.deal.number if self.table.deal else self.night.hands) + 1

    @property
    def host(self) -> int | None:
        """Once the host has left, it is whoever has been here longest."""
        seated = self.seated
        if self.named_host in seated:
            return self.named_host
        arrivals = people(account.owner for account in self.night.accounts)
        return next((player for player in arrivals if player in seated), None)

    @property
    def alone(self) -> bool:
        """Whether one person is playing computers."""
        return self.table.deal is not None and len(self.seated) == 1 and self.table.deal.solo

    @property
    def has_turn_clock(self) -> bool:
        """Alone against computers there is no hurry, unless the host set a clock."""
        return not self.alone or self.table.turn_seconds is not None

    @property
    def stopped(self) -> bool:
        """Whether a pause is in force. A hand allows one, or a host could hold its pot for ever."""
        deal = self.table.running
        return self.paused and not (deal and (deal.was_paused or deal.is_running_out))

    @property
    def deals_by_itself(self) -> bool:
        seats, has_begun = self.table.seats, self.table.deal is not None
        return has_begun and not self.paused and seats.can_deal and seats.anyone_present

    @property
    def has_public_message(self) -> bool:
        return not self.unlisted

    @property
    def in_round(self) -> bool:
        return self.table.running is not None

    @property
    def can_be_called_off(self) -> bool:
        return self.table.is_betting

    @property
    def called(self) -> tuple[int, ...]:
        """Those of `waiting` for whom a free seat is being held."""
        is_open = not (self.locked or self.ending or self.closed)
        return self.waiting[: MOST_SEATS - len(self.table.seats.seats)] if is_open else ()

    @property
    def is_full(self) -> bool:
        """Whether a newcomer would have to wait."""
        return len(self.table.seats.seats) + len(self.waiting) >= MOST_SEATS

    def turn_seconds(self, context: Context) -> int:
        return self.table.turn_seconds or context.settings.turn_seconds

    @property
    def at_table(self) -> list[Owner]:
        """Those who have a seat or wait for one, or were in a hand that is on show."""
        table = self.table
        dealt = (owner for deal in (table.deal, table.previous) if deal for owner in deal.owners)
        return [*(seat.owner for seat in table.seats), *dealt, *self.waiting]

    @property
    def players(self) -> tuple[int, ...]:
        return people(dict.fromkeys((*self.at_table, *(a.owner for a in self.night.accounts))))

    @property
    def seated(self) -> frozenset[int]:
        return frozenset(people(seat.owner for seat in self.table.seats if not seat.left))

    @property
    def bettors(self) -> tuple[int, ...]:
        return people(seat.owner for seat in self.table.seats)

    @property
    def stakes(self) -> Mapping[int, int]:
        stacks = self.table.stacks if self.staked else {}
        return {owner: stack for owner, stack in stacks.items() if isinstance(owner, int)}

    def stakes_are_barred(self, context: Context) -> bool:
        """Whether it is for chips, and those are turned off or their season has ended."""
        return self.staked and context.why_no_stakes is not None

    def affordable(self, player: int, chips: int, context: Context) -> int:
        """As many of `chips` as the player's wallet holds."""
        return min(chips, context.balance(player)) if self.staked else chips

    def join_chips(self, player: int, context: Context) -> int:
        """The buy-in, or what they left with if more, so that rejoining banks no winnings."""
        return self.affordable(player, max(self.buyin, self.night.of(player).left_with), context)
