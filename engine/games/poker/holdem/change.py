"""One step at a Hold'em table: players and chips come and go, and hands are dealt and settled."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from engine.games.game import Context, Step, Transfer
from engine.games.poker.betting.pots import awards, nets_after
from engine.games.poker.holdem.deal import Deal, Owner
from engine.games.poker.holdem.orbit import Orbit
from engine.games.poker.holdem.rotation import next_lineup
from engine.games.poker.holdem.seats import Seat, Seats
from engine.games.poker.holdem.state import HoldemState

IDLE_HANDS, IDLE_SECONDS = 10, 10 * 60  # after either, a seat is freed


class Change:
    """Gathers a step's changes to `table`, and the chips that they move."""

    def __init__(self, table: HoldemState, context: Context) -> None:
        self.table = replace(table, seats=table.seats.placed, saved_night=table.night)
        self.context = context
        self._transfers: list[Transfer] = []
        self._finished = False

    def step(self, *, quiet: bool = False) -> Step:
        if not self.table.closed:
            self._free_idle_seats()
        transfers = tuple(t for t in self._transfers if t.stake) if self.table.staked else ()
        return Step(self.table, transfers, self._finished, quiet and not transfers)

    def set(self, **fields: object) -> None:
        self.table = replace(self.table, **fields)

    def set_seat(self, owner: Owner, **fields: object) -> None:
        self.set(seats=self.table.seats.change(owner, **fields))

    def set_account(self, owner: Owner, **fields: object) -> None:
        self.set(saved_night=self.table.night.change(owner, **fields))

    def sit(self, owner: Owner, chips: int) -> None:
        table = self.table
        account = table.night.of(owner)
        seat = Seat(
            owner,
            0,
            place=account.place,
            owes_blind=table.deal is not None,
            came_in_free=account.came_in_free,
            posts=isinstance(owner, str),
        )
        self.set(seats=table.seats.add(seat))
        self.set_account(owner, left_with=0)
        self._buy(owner, chips, "buy-in")

    def rebuy(self, player: int) -> None:
        table = self.table
        short = table.buyin - table.seats.seat(player).stack
        self.set_seat(player, rebuying=False)
        if short > 0 and not table.stakes_are_barred(self.context):
            self._buy(player, table.affordable(player, short, self.context), "rebuy")

    def leave(self, player: int) -> None:
        """At once, giving up any hand that they still have chips to bet in."""
        self.set(next_deck=self.table.next_deck.uncut_by(player))
        deal = self.table.running
        if player not in self.table.seated:
            return
        if not deal or player not in deal.owners:
            self.unseat([player])
            return
        position = deal.owners.index(player)
        behind = deal.hand.players[position].stack
        # What they have put in stays at stake until the hand is settled.
        self._pay(player, behind)
        self.set_seat(player, left=True)
        self._pass_host()
        if behind:
            self.play_on(deal.forfeit(position))

    def unseat(self, owners: Iterable[Owner]) -> None:
        """Pay these off, and close the table if no person is left."""
        for owner in owners:
            self._cash_out(owner)
        self._pass_host()
        if not (self.table.seated or self.table.running or self.table.closed):
            for seat in self.table.seats:
                self._cash_out(seat.owner)
            self.set(seats=Seats(()), closed=True, turn=self.table.turn + 1)

    def unseat_leavers(self) -> None:
        """Those who were only waiting for the hand to end. On a night's last, that is everyone."""
        table = self.table
        self.unseat([s.owner for s in table.seats if s.left or s.leaving or table.ending])

    def resume(self) -> None:
        self.set(paused=False)
        if deal := self.table.running:
            self.set(deal=replace(deal, was_paused=True))

    def close(self) -> None:
        self.unseat([seat.owner for seat in self.table.seats])

    def deal(self, *, announced: bool) -> None:
        small, big = self.table.blinds
        for seat in self.table.seats:
            if isinstance(seat.owner, str) and seat.stack < big:
                self._buy(seat.owner, self.table.buyin - seat.stack, "rebuy")
        table, last = self.table, self.table.deal
        seats, blinds = next_lineup(table.seats, small, big, last.big_blind_owner if last else None)
        assert seats.positions
        self._count_orbit(blinds, (small, big), seats.positions.big)
        owed = {owner: chips for owner in blinds if (chips := self.table.night.of(owner).owes)}
        for owner in owed:
            self.set_account(owner, owes=0)
        deal = Deal.open(
            table.next_number,
            {owner: seats.seat(owner).stack for owner in blinds},
            tuple(blinds.values()),
            table.next_deck.deck(announced=announced).stack(table.top),
            table.clock or self.context.settings.turn_seconds,
            owed,
        )
        self.set(seats=seats, previous=last, next_deck=table.new_deck(self.context.entropy), top=())
        self.play_on(
            replace(
                deal,
                blinds=(small, big),
                level=table.level,
                last_positions=table.seats.positions,
                hints_give_moves=table.hints_give_moves,
            )
        )

    def play_on(self, deal: Deal) -> None:
        """Take `deal` as the hand in play, and play it on until a person must decide."""
        table = self.table
        deal = deal.play_on(away=[seat.owner for seat in table.seats if seat.timed_out])
        if not table.deal or (deal.number, deal.hand) != (table.deal.number, table.deal.hand):
            self.set(turn=table.turn + 1)
            deal = replace(deal, extra_seconds=0)
        self.set(deal=deal)
        if deal.hand.over:
            self._settle(replace(deal, awarded=awards(deal.hand), early=()))

    def _count_orbit(self, posted: dict[Owner, int], blinds: tuple[int, int], place: int) -> None:
        table, orbit = self.table, self.table.orbit
        if orbit and orbit.blinds == blinds:
            last_big = table.deal.big_blind_owner if table.deal else None
            starts = not orbit.hands_left(table.seats, last_big)
            self.set(orbit=orbit.after_deal(posted, starts_orbit=starts))
            return
        # Or a host could play at high blinds, sit out their own, and come back at low ones.
        if orbit and (lowered_by := orbit.blinds[1] - blinds[1]) > 0:
            for player in orbit.unpaid:
                self.set_account(player, owes=table.night.of(player).owes + lowered_by)
        self.set(orbit=Orbit(blinds, place).after_deal(posted, starts_orbit=True))

    def _settle(self, deal: Deal) -> None:
        self._finished = True
        self.set(deal=deal, previous=None)
        nets = dict(zip(deal.owners, nets_after(deal.hand, deal.awarded), strict=True))
        self._transfers += [
            Transfer(o, 0, n, "hand") for o, n in nets.items() if isinstance(o, int)
        ]

        def settled(seat: Seat) -> Seat:
            if seat.owner in nets:
                return replace(seat, stack=seat.stack + nets[seat.owner])
            return seat if seat.ready else replace(seat, idle_hands=seat.idle_hands + 1)

        self.set(seats=replace(self.table.seats, seats=tuple(map(settled, self.table.seats))))
        self._after_hand(deal)

    def _after_hand(self, deal: Deal) -> None:
        self.set(saved_night=self.table.night.after_hand(deal.owners, deal.hand.pot))
        self.unseat_leavers()
        for seat in self.table.seats:
            if seat.rebuying and isinstance(seat.owner, int):
                self.rebuy(seat.owner)

    def _free_idle_seats(self) -> None:
        table, now = self.table, self.context.now
        in_hand = table.running.owners if table.running else ()
        for seat in table.seats:
            if seat.ready or table.paused:
                if seat.idle_since is not None or (seat.ready and seat.idle_hands):
                    hands = 0 if seat.ready else seat.idle_hands
                    self.set_seat(seat.owner, idle_since=None, idle_hands=hands)
            elif seat.owner in in_hand:
                continue
            elif seat.idle_since is None:
                self.set_seat(seat.owner, idle_since=now)
            elif seat.idle_hands >= IDLE_HANDS or now >= seat.idle_since + IDLE_SECONDS:
                self.unseat([seat.owner])
                if self.table.closed:
                    return

    def _buy(self, owner: Owner, chips: int, reason: Literal["buy-in", "rebuy"]) -> None:
        self.set_seat(owner, stack=self.table.seats.seat(owner).stack + chips)
        self.set_account(owner, bought=self.table.night.of(owner).bought + chips)
        if isinstance(owner, int):
            self._transfers.append(Transfer(owner, -chips, chips, reason))

    def _pay(self, owner: Owner, chips: int) -> None:
        account = self.table.night.of(owner)
        self.set_seat(owner, stack=self.table.seats.seat(owner).stack - chips)
        self.set_account(owner, cashed=account.cashed + chips, left_with=account.left_with + chips)
        if isinstance(owner, int):
            self._transfers.append(Transfer(owner, chips, -chips, "cash-out"))

    def _cash_out(self, owner: Owner) -> None:
        seat = self.table.seats.seat(owner)
        self._pay(owner, seat.stack)
        self.set_account(owner, place=seat.place, came_in_free=seat.came_in_free)
        self.set(seats=self.table.seats.remove(owner))
        if isinstance(owner, int):
            self.set(next_deck=self.table.next_deck.uncut_by(owner))
        account = self.table.night.of(owner)
        if not (account.played or account.removed):
            self.set(saved_night=self.table.night.without(owner))

    def _pass_host(self) -> None:
        """Save who is host now, so that one who left is not the host again on coming back."""
        if (host := self.table.host) is not None:
            self.set(named_host=host)
