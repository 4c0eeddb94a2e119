"""What a tournament holds. Its choices, screens and steps are all worked out from this."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct, field

from engine.cards.card import Card
from engine.cards.deck import NextDeck
from engine.games.game import HOST, Context, News
from engine.games.poker.chip_history import ChipHistory
from engine.games.poker.field import Field
from engine.games.poker.table.deal import Deal, Owner, people
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament import prizes
from engine.games.poker.tournament.levels import SPEEDS, Blinds, SpeedName, blinds_at
from engine.games.poker.variant import HOLDEM, VARIANTS, Variant
from engine.games.screen import Screen
from engine.games.seated import SeatedGame

MOST_ENTRANTS = 64
_CALL_SECONDS = 15 * 60  # before a scheduled start

HoldKind = Literal["lobby", "scheduled", "seating", "paused", "deal", "re-entry", "absent"]
Ending = Literal[
    "won", "deal", "cancelled", "stacks",
    "too few", "chips off", "unplayed", "season over", "no-shows", "skipped", "missed",
]  # fmt: skip


class Entrant(Struct, frozen=True, omit_defaults=True):
    owner: Owner
    entries: int = 1
    stake: int = 0  # what is left in the pool of their buy-ins
    gone: bool = False  # left or was removed after the start, for good
    removed: bool = False
    place: int | None = None  # once it is final, and its prize is paid
    prize: int = 0
    offered_at: int = 0  # the level at which they last offered a deal
    unseen: bool = False  # was here at the start, and has pressed nothing since
    leaving: bool = False  # goes once this hand is over
    stack_history: ChipHistory | None = None


class Hold(Struct, frozen=True):
    """While there is one, no hand is dealt, and neither levels nor turns run down."""

    kind: HoldKind
    turn: int = 0  # the game's, as it began: a hold that is renewed then gets a new clock
    until: float | None = None  # a scheduled start
    calls_at: float | None = None  # when its entrants are to be mentioned, until they have been


def scheduled_for(start: float, now: float) -> Hold:
    calls_at = start - _CALL_SECONDS
    return Hold("scheduled", until=start, calls_at=calls_at if calls_at > now else None)


class Offer(Struct, frozen=True, omit_defaults=True):
    """To end now, and share by ICM."""

    by: int
    shares: tuple[tuple[Owner, int], ...] = ()  # once the hand is over
    agreed: tuple[int, ...] = ()


class LeagueEvening(Struct, frozen=True):
    zone: str  # in which a new start is read
    latest_start: float  # so that it is over before the next week's lobby opens


class Ruling(Struct, frozen=True):
    """Who cancelled, or with a `player`, who removed them."""

    by: int
    player: Owner | None = None


class TournamentState(SeatedGame, frozen=True, kw_only=True, dict=True):
    """What each of 64 seats asks of it is cached, which needs the `dict`."""

    next_deck: NextDeck  # never dealt: its seed draws the seats, and seeds the first decks
    variant_name: str = HOLDEM.name
    stack: int
    speed: SpeedName
    buyin: int = 0
    late_levels: int = 0
    given_name: str = ""
    top: tuple[Card, ...] = ()  # chosen for the first hand
    host: int | None = HOST
    entrants: tuple[Entrant, ...] = ()
    barred: tuple[int, ...] = ()  # removed, and no longer entrants
    no_shows: tuple[int, ...] = ()  # taken out and refunded, and no longer entrants
    tables: tuple[PokerTable, ...] = ()
    # By table, the turn that its buttons carry. All come from `turn`, so that a button from a
    # player's last table is stale at their next.
    turns: dict[int, int] = field(default_factory=dict)
    hints_give_moves: bool = False
    hold: Hold | None = None
    level: int = 1
    pauses: int = 0  # by the host
    moves: int = 0  # of its start, by the host
    league: LeagueEvening | None = None
    hands: int = 0  # dealt, at all tables
    played: bool = False  # a person has made a move
    busts: tuple[tuple[Owner, int], ...] = ()  # with their stacks, until the round of hands ends
    out: tuple[tuple[Owner, ...], ...] = ()  # the first out first. Those who tied are together.
    offer: Offer | None = None
    announced: tuple[News, ...] = ()  # each is posted once
    rulings: tuple[Ruling, ...] = ()
    ending: Ending | None = None
    just_ended: tuple[int, ...] = ()  # the tables whose hands the latest step finished
    just_placed: tuple[Owner, ...] = ()

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.variant_name]

    @property
    def started(self) -> bool:
        return bool(self.tables)

    @property
    def blinds(self) -> Blinds:
        return blinds_at(self.level, self.stack)

    @property
    def entry_is_open(self) -> bool:
        return not self.closed and (not self.started or self.level <= self.late_levels)

    @cached_property
    def entries(self) -> int:
        return sum(entrant.entries for entrant in self.entrants)

    @property
    def prizes(self) -> list[int]:
        return prizes.prizes(self.buyin * self.entries, self.entries, len(self.entrants))

    @property
    def unpaid(self) -> int:
        return self.buyin * self.entries - sum(entrant.prize for entrant in self.entrants)

    @cached_property
    def stacks(self) -> dict[Owner, int]:
        """Of those who are still in."""
        return {seat.owner: seat.stack for t in self.tables for seat in t.seats.seats if seat.stack}

    @cached_property
    def hand_for_hand(self) -> bool:
        if len(self.tables) < 2 or self.entry_is_open:
            return False
        paid = prizes.paid_places(self.entries, len(self.entrants))
        return len(self.stacks) + len(self.busts) == paid + 1

    @property
    def in_round(self) -> bool:
        return any(table.running for table in self.tables)

    @property
    def can_be_called_off(self) -> bool:
        return any(table.is_betting for table in self.tables)

    @property
    def champion(self) -> Owner | None:
        """None if first place is shared, or the tournament was cancelled."""
        first = [entrant.owner for entrant in self.entrants if entrant.place == 1]
        return first[0] if len(first) == 1 and self.ending != "cancelled" else None

    def zone(self, context: Context) -> str:
        return self.league.zone if self.league else context.settings.timezone

    def turn_seconds(self, context: Context) -> int:
        return min(context.settings.turn_seconds, SPEEDS[self.speed].turn_seconds)

    @property
    def deals_just_ended(self) -> list[Deal]:
        return [t.deal for t in self.tables if t.deal and t.number in self.just_ended]

    @property
    def players(self) -> tuple[int, ...]:
        named = [entrant.owner for entrant in self.entrants]
        named += [*self.barred, *self.no_shows, *(ruling.by for ruling in self.rulings)]
        return people([*dict.fromkeys(named if self.host is None else [self.host, *named])])

    @property
    def is_scheduled(self) -> bool:
        """Whether it has a start time, and is still waiting for it."""
        return self.hold is not None and self.hold.kind == "scheduled"

    @property
    def starts_at(self) -> float | None:
        """None unless it is waiting for a scheduled start."""
        return self.hold.until if self.hold else None

    @property
    def people(self) -> tuple[int, ...]:
        """The entrants who are not computers."""
        return people(entrant.owner for entrant in self.entrants)

    @property
    def gone(self) -> set[Owner]:
        return {entrant.owner for entrant in self.entrants if entrant.gone}

    @cached_property
    def unseen(self) -> tuple[int, ...]:
        """Those who may yet be no-shows. While there is one, places and prizes are not known."""
        return people([entrant.owner for entrant in self.entrants if entrant.unseen])

    @cached_property
    def unseen_and_away(self) -> tuple[int, ...]:
        """The no-shows who still have a stack."""
        if not (unseen := self.unseen):
            return ()
        away = {s.owner for table in self.tables for s in table.seats if s.stack and s.timed_out}
        return tuple(player for player in unseen if player in away)

    @cached_property
    def still_in(self) -> list[Owner]:
        """Neither out nor gone. Before the start, that is every entrant."""
        stacks = self.stacks
        return [e.owner for e in self.entrants if not e.gone and (e.owner in stacks or not stacks)]

    @cached_property
    def seated(self) -> frozenset[int]:
        if self.closed or self.is_scheduled:
            return frozenset()
        return frozenset(people(self.still_in))

    @cached_property
    def stakes(self) -> Mapping[int, int]:
        return {e.owner: e.stake for e in self.entrants if isinstance(e.owner, int) and e.stake}

    def entrant(self, owner: Owner | None) -> Entrant | None:
        return self._entrants.get(owner)

    def is_in_hand(self, owner: Owner) -> bool:
        table = self.table_of(owner)
        return bool(table and table.running and owner in table.running.owners)

    def table_of(self, owner: Owner | None) -> PokerTable | None:
        """Where they play, or have just gone out."""
        return self._tables.get(owner)

    def field_at(self, table: PokerTable) -> Field:
        others = tuple(stack for owner, stack in self.stacks.items() if owner not in table.stacks)
        if self.buyin:
            return Field(tuple(self.prizes[: len(self.stacks)]), others)
        shares = prizes.prizes(1000, self.entries, len(self.entrants))[: len(self.stacks)]
        return Field(tuple(share / 10 for share in shares), others, in_percent=True)

    def is_waiting_to_start(self, player: int) -> bool:
        return not self.started and self.entrant(player) is not None

    def rank_of(self, owner: Owner) -> int:
        """By stack. Equal stacks share one."""
        return self._largest_first.index(self.stacks[owner]) + 1

    @cached_property
    def table_screens(self) -> dict[int, Screen]:
        """By table, what all of its seats show. The first seat to be drawn fills it in."""
        return {}

    @cached_property
    def _largest_first(self) -> list[int]:
        return sorted(self.stacks.values(), reverse=True)

    @cached_property
    def _entrants(self) -> dict[Owner | None, Entrant]:
        return {entrant.owner: entrant for entrant in self.entrants}

    @cached_property
    def _tables(self) -> dict[Owner | None, PokerTable]:
        return {seat.owner: table for table in self.tables for seat in table.seats.seats}
