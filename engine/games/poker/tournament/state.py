"""What a tournament holds. Its choices, screens and steps are all worked out from this."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from engine.cards.card import Card
from engine.games.game import HOST, Game
from engine.games.poker.field import Field
from engine.games.poker.holdem.deal import Owner, people
from engine.games.poker.tournament import prizes
from engine.games.poker.tournament.levels import SPEEDS, Blinds, SpeedName, blinds_at
from engine.games.poker.tournament.table import TournamentTable

MOST_ENTRANTS = 64

HoldKind = Literal["lobby", "scheduled", "seating", "paused", "deal", "re-entry", "absent"]
Ending = Literal[
    "won", "deal", "cancelled", "stacks",
    "too few", "chips off", "unplayed", "season over", "no-shows",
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


class Hold(Struct, frozen=True):
    """While there is one, no hand is dealt, and neither levels nor turns run down."""

    kind: HoldKind
    until: float


class Offer(Struct, frozen=True, omit_defaults=True):
    """To end now, and share by ICM."""

    by: int
    shares: tuple[tuple[Owner, int], ...] = ()  # once the hand is over
    agreed: tuple[int, ...] = ()


class Ruling(Struct, frozen=True):
    """Who cancelled, or with a `player`, who removed them."""

    by: int
    player: Owner | None = None


class TournamentState(Game, frozen=True, kw_only=True):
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
    tables: tuple[TournamentTable, ...] = ()
    hints_give_moves: bool = False
    hold: Hold | None = None
    elapsed: float = 0  # the tournament's clock: the seconds of play
    read_at: float = 0  # the time at which it showed that
    interruptions: int = 0
    pauses: int = 0  # by the host
    hands: int = 0  # dealt, at all tables
    played: bool = False  # a person has made a move
    busts: tuple[tuple[Owner, int], ...] = ()  # with their stacks, until the round of hands ends
    out: tuple[tuple[Owner, ...], ...] = ()  # the first out first. Those who tied are together.
    offer: Offer | None = None
    rulings: tuple[Ruling, ...] = ()
    ending: Ending | None = None
    just_ended: tuple[int, ...] = ()  # the tables whose hands the latest step finished
    just_placed: tuple[Owner, ...] = ()

    @property
    def started(self) -> bool:
        return bool(self.tables)

    @property
    def level(self) -> int:
        return 1 + int(self.elapsed // SPEEDS[self.speed].level_seconds)

    @property
    def blinds(self) -> Blinds:
        return blinds_at(self.level, self.stack)

    @property
    def entry_is_open(self) -> bool:
        return not self.closed and (not self.started or self.level <= self.late_levels)

    @property
    def entries(self) -> int:
        return sum(entrant.entries for entrant in self.entrants)

    @property
    def prizes(self) -> list[int]:
        return prizes.prizes(self.buyin * self.entries, self.entries, len(self.entrants))

    @property
    def unpaid(self) -> int:
        return self.buyin * self.entries - sum(entrant.prize for entrant in self.entrants)

    @property
    def stacks(self) -> dict[Owner, int]:
        """Of those who are still in."""
        return {seat.owner: seat.stack for t in self.tables for seat in t.seats if seat.stack}

    @property
    def hand_for_hand(self) -> bool:
        if len(self.tables) < 2 or self.entry_is_open:
            return False
        paid = prizes.paid_places(self.entries, len(self.entrants))
        return len(self.stacks) + len(self.busts) == paid + 1

    @property
    def in_round(self) -> bool:
        return any(table.running for table in self.tables)

    @property
    def dues(self) -> dict[int, float]:
        """By table, when its turn runs out or it deals, by the tournament's clock."""
        dues = {table.number: table.due for table in self.tables}
        if not self.hand_for_hand:
            return dues
        playing = {table.number: table.due for table in self.tables if table.running}
        return playing or dict.fromkeys(dues, max(dues.values()))

    @property
    def awaited(self) -> frozenset[int]:
        return frozenset(on for table in self.tables if (on := table.wait().on) is not None)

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
    def takes_seats(self) -> bool:
        return not self.is_scheduled

    @property
    def gone(self) -> set[Owner]:
        return {entrant.owner for entrant in self.entrants if entrant.gone}

    @property
    def unseen(self) -> tuple[int, ...]:
        """Those who may yet be no-shows. While there is one, places and prizes are not known."""
        return people([entrant.owner for entrant in self.entrants if entrant.unseen])

    @property
    def unseen_and_away(self) -> tuple[int, ...]:
        """The no-shows who still have a stack."""
        if not (unseen := self.unseen):
            return ()
        away = {s.owner for table in self.tables for s in table.seats if s.stack and s.timed_out}
        return tuple(player for player in unseen if player in away)

    @property
    def still_in(self) -> list[Owner]:
        """Neither out nor gone. Before the start, that is every entrant."""
        stacks = self.stacks
        return [e.owner for e in self.entrants if not e.gone and (e.owner in stacks or not stacks)]

    @property
    def seated(self) -> frozenset[int]:
        if self.closed or self.is_scheduled:
            return frozenset()
        return frozenset(people(self.still_in))

    @property
    def stakes(self) -> Mapping[int, int]:
        return {e.owner: e.stake for e in self.entrants if isinstance(e.owner, int) and e.stake}

    def entrant(self, owner: Owner | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.owner == owner), None)

    def table_of(self, owner: Owner | None) -> TournamentTable | None:
        """Where they play, or have just gone out."""
        return next((t for t in self.tables if owner is not None and t.seats.find(owner)), None)

    def field_at(self, table: TournamentTable) -> Field:
        others = tuple(stack for owner, stack in self.stacks.items() if owner not in table.stacks)
        if self.buyin:
            return Field(tuple(self.prizes[: len(self.stacks)]), others)
        shares = prizes.prizes(1000, self.entries, len(self.entrants))[: len(self.stacks)]
        return Field(tuple(share / 10 for share in shares), others, in_percent=True)

    def is_waiting_to_start(self, player: int) -> bool:
        return not self.started and self.entrant(player) is not None

    def time_at(self, elapsed: float) -> float:
        """When the tournament's clock will show this, if nothing stops it."""
        return self.read_at + elapsed - self.elapsed


def rank_of(stacks: dict[Owner, int], owner: Owner) -> int:
    """Equal stacks share one."""
    return 1 + sum(stack > stacks[owner] for stack in stacks.values())
