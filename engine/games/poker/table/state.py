"""A poker table: who sits where, and a run of hands. Whoever holds it says when to deal."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec import Struct

from engine.cards.card import Card
from engine.cards.deck import NextDeck
from engine.games.game import CardPath
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import awards, nets_after
from engine.games.poker.computers.play import Level
from engine.games.poker.field import Field
from engine.games.poker.table.deal import Deal, Owner
from engine.games.poker.table.rotation import Lineup
from engine.games.poker.table.seats import Positions, Seat, Seats
from engine.games.poker.variant import HOLDEM, VARIANTS
from engine.structs import replace

DEAL_SECONDS, SHOWDOWN_SECONDS = 4, 8  # before the next hand
_SIDE_POT_SECONDS, _LONGEST_SHOWDOWN = 2, 14  # to read who won each
STREET_SECONDS = 1.8  # in a run-out. Deadlines are run each second, so streets come 2 s apart.


class PokerTable(Struct, frozen=True, kw_only=True, omit_defaults=True):
    next_deck: NextDeck
    number: int = 1
    variant_name: str = HOLDEM.name
    seats: Seats = Seats()
    deal: Deal | None = None  # the hand being played, or else the last one
    previous: Deal | None = None  # the last one, while another is being played
    top: tuple[Card, ...] = ()  # chosen for the first hand
    turn_seconds: int | None = None  # None for the server's
    level: Level = "easy"  # how well its computers play

    @property
    def running(self) -> Deal | None:
        """The hand that is being played, if one is."""
        return self.deal if self.deal and not self.deal.hand.over else None

    @property
    def last_hand(self) -> Deal | None:
        """The latest that has finished."""
        return self.previous if self.running else self.deal

    @property
    def last_big_blind(self) -> Owner | None:
        return self.deal.big_blind_owner if self.deal else None

    @property
    def actor(self) -> int | None:
        """The person whose turn it is. A computer never waits."""
        actor = self.deal.actor if self.deal else None
        return actor if isinstance(actor, int) else None

    @property
    def is_running_out(self) -> bool:
        return self.deal is not None and self.deal.is_running_out

    @property
    def is_betting(self) -> bool:
        return self.actor is not None

    @property
    def seconds(self) -> float:
        """For the present turn, or else until the next street or hand."""
        if deal := self.running:
            return STREET_SECONDS if deal.is_running_out else deal.turn_seconds + deal.extra_seconds
        if not (self.deal and self.deal.hand.shown):
            return DEAL_SECONDS
        side_pots = len(self.deal.awarded) - 1
        return min(SHOWDOWN_SECONDS + _SIDE_POT_SECONDS * side_pots, _LONGEST_SHOWDOWN)

    @property
    def stacks(self) -> dict[Owner, int]:
        """Of those who have chips. During a hand, as they were at its deal."""
        return {seat.owner: seat.stack for seat in self.seats.seats if seat.stack}

    def hidden_cards(self, viewer: int | None) -> Iterator[CardPath]:
        for name, deal in (("deal", self.deal), ("previous", self.previous)):
            for seat in deal.hidden_seats(viewer) if deal else ():
                for at in range(VARIANTS[self.variant_name].hole_cards):
                    yield name, "hand", "players", seat, "hole", at

    def has_moved_since(self, before: Self) -> bool:
        """Whether a hand was dealt or played on, so that the earlier buttons must stop working."""
        new, old = self.deal, before.deal
        return new is not None and (not old or (new.number, new.hand) != (old.number, old.hand))

    def hand_finished_since(self, before: Self) -> Deal | None:
        return self.deal if not self.running and self.has_moved_since(before) else None

    def with_seat(self, seat: Seat) -> Self:
        return replace(self, seats=self.seats.put(seat))

    def reseeded(self, seed: str) -> Self:
        return replace(self, next_deck=replace(NextDeck.private(seed), unannounced=True))

    def dealt(
        self,
        number: int,
        lineup: Lineup,
        *,
        blinds: tuple[int, int],
        antes: Mapping[Owner, int],
        turn_seconds: int,
        hints_give_moves: bool,
        announced: bool,
        next_seed: str,
        field: Field | None = None,
    ) -> Self:
        """With a new hand, played until a person must decide. A tournament gives its `field`."""
        variant, (seats, posted) = VARIANTS[self.variant_name], lineup
        each = variant.hole_cards
        deck = self.next_deck.deck(announced=announced).stack(self.top)
        cards, deck = deck.deal(each * len(posted))
        holes = [cards[at : at + each] for at in range(0, len(cards), each)]
        stacks = [seats.seat(owner).stack for owner in posted]
        # A short stack's blind comes before its ante.
        dead = [
            max(0, min(antes.get(owner, 0), stack - abs(blind)))
            for (owner, blind), stack in zip(posted.items(), stacks, strict=True)
        ]
        chips = tuple(posted.values())
        deal = Deal(
            number=number,
            owners=tuple(posted),
            deck=deck,
            hand=Hand.open(
                stacks, holes, chips, max(chips), antes=dead, variant=variant, small_blind=blinds[0]
            ),
            turn_seconds=self.turn_seconds or turn_seconds,
            posted=chips,
            blinds=blinds,
            level=self.level,
            hints_give_moves=hints_give_moves,
            folds_absent=field is not None,
            last_positions=self.seats.positions,
            field=field,
        )
        next_deck = NextDeck.private(next_seed)
        table = replace(self, seats=seats, previous=self.deal, next_deck=next_deck, top=())
        return table.played_on(deal)

    def played_on(self, deal: Deal) -> Self:
        """With `deal` played until a person must decide, or else settled."""
        deal = deal.play_on(away=[seat.owner for seat in self.seats if seat.timed_out])
        if self.deal and deal.hand != self.deal.hand:
            deal = replace(deal, extra_seconds=0)
        if not deal.hand.over:
            return replace(self, deal=deal)
        deal = replace(deal, awarded=awards(deal.hand), early=())
        nets = dict(zip(deal.owners, nets_after(deal.hand, deal.awarded), strict=True))
        seats = tuple(replace(s, stack=s.stack + nets.get(s.owner, 0)) for s in self.seats)
        return replace(self, deal=deal, previous=None, seats=replace(self.seats, seats=seats))

    def timed_out(self) -> Self:
        """The actor's time is up, or in a run-out, the next street is due."""
        assert self.deal
        if self.actor is None:
            return self.played_on(self.deal.with_next_street())
        late = self.seats.seat(self.actor)
        table = self.with_seat(replace(late, misses=late.misses + 1))
        return table.played_on(self.deal.timed_out())

    def run_out(self) -> Self:
        """With the rest of a run-out dealt at once."""
        table = self
        while table.is_running_out:
            table = table.timed_out()
        return table

    def without_hand(self) -> Self:
        """As before the running hand's deal, so that the same seats post the blinds again.

        A stack stays as it was at the deal until its hand is settled, so every bet is in it.
        """
        assert self.running
        last = self.running.last_positions
        seats = replace(self.seats, positions=Positions(*last) if last else None)
        return replace(self, deal=None, previous=None, seats=seats)
