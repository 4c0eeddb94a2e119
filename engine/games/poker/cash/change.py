"""One step of a cash game: players and chips come and go, and hands are dealt and booked."""

from collections.abc import Iterable
from typing import Literal

from engine.games.game import Context, News, Step, Transfer
from engine.games.poker.betting.pots import nets_after
from engine.games.poker.cash.night import Account
from engine.games.poker.cash.orbit import Orbit
from engine.games.poker.cash.state import CashState
from engine.games.poker.table.deal import Deal, Owner, people
from engine.games.poker.table.rotation import Lineup, next_lineup
from engine.games.poker.table.seats import Seat, Seats
from engine.games.poker.table.state import PokerTable
from engine.structs import replace

IDLE_HANDS, IDLE_SECONDS = 10, 10 * 60  # after either, a seat is freed


class Change:
    """Gathers a step's changes to `game`, and the chips that they move."""

    def __init__(self, game: CashState, context: Context) -> None:
        self.game, self.context = game, context
        self._transfers: list[Transfer] = []
        self._finished, self._was_called = False, game.called

    @property
    def table(self) -> PokerTable:
        return self.game.table

    def step(self, *, quiet: bool = False) -> Step:
        if not self.game.closed:
            self._free_idle_seats()
        transfers = tuple(t for t in self._transfers if t.stake) if self.game.staked else ()
        news = self._news()
        return Step(
            self.game, transfers, self._finished, quiet and not (transfers or news), news=news
        )

    def put_table(self, table: PokerTable) -> None:
        """Take the table's new state, and book any hand that has ended there."""
        before, turn = self.table, self.game.turn + table.has_moved_since(self.table)
        self.game = replace(self.game, table=table, turn=turn)
        if deal := table.hand_finished_since(before):
            self._book(deal)

    def put_seat(self, seat: Seat) -> None:
        self.game = replace(self.game, table=self.table.with_seat(seat))

    def put_account(self, account: Account) -> None:
        self.game = replace(self.game, night=self.game.night.put(account))

    def sit(self, owner: Owner, chips: int) -> None:
        self.stop_waiting(owner)
        account = self.game.night.of(owner)
        seat = Seat(
            owner,
            0,
            place=account.place,
            owes_blind=self.table.deal is not None,
            came_in_free=account.came_in_free,
            posts=isinstance(owner, str),
        )
        self.put_table(replace(self.table, seats=self.table.seats.add(seat)))
        self.put_account(replace(account, left_with=0))
        self._buy(owner, chips, "buy-in")

    def stop_waiting(self, owner: Owner) -> None:
        self.game = replace(self.game, waiting=tuple(p for p in self.game.waiting if p != owner))

    def rebuy(self, player: int) -> None:
        game, seat = self.game, self.table.seats.seat(player)
        self.put_seat(replace(seat, rebuying=False))
        if (short := game.buyin - seat.stack) > 0 and not game.stakes_are_barred(self.context):
            self._buy(player, game.affordable(player, short, self.context), "rebuy")

    def leave(self, player: int) -> None:
        """At once, giving up any hand in which they could still bet."""
        self._drop_cut(player)
        self.stop_waiting(player)
        deal = self.table.running
        if player not in self.game.seated:
            return
        if not deal or player not in deal.owners:
            self.unseat([player])
            return
        position = deal.owners.index(player)
        behind = deal.hand.players[position].stack
        # What they have put in stays at stake until the hand is settled.
        self._pay(player, behind)
        self.put_seat(replace(self.table.seats.seat(player), left=True))
        self._pass_host()
        if behind and not deal.is_running_out:
            self.put_table(self.table.played_on(deal.forfeit(position)))

    def unseat(self, owners: Iterable[Owner]) -> None:
        """Pay these off, and close the table if no person is left."""
        for owner in owners:
            self._cash_out(owner)
        self._pass_host()
        if not (self.game.seated or self.table.running or self.game.closed):
            for seat in self.table.seats:
                self._cash_out(seat.owner)
            table = replace(self.table, seats=Seats())
            self.game = replace(
                self.game, table=table, waiting=(), closed=True, turn=self.game.turn + 1
            )

    def unseat_leavers(self) -> None:
        """Those who were only waiting for the hand to end. On a night's last, that is everyone."""
        self.unseat([s.owner for s in self.table.seats if s.left or s.leaving or self.game.ending])

    def resume(self) -> None:
        self.game = replace(self.game, paused=False)
        if deal := self.table.running:
            self.put_table(replace(self.table, deal=replace(deal, was_paused=True)))

    def close(self) -> None:
        self.unseat([seat.owner for seat in self.table.seats])

    def deal(self, *, announced: bool) -> None:
        small, big = self.game.blinds
        for seat in self.table.seats:
            if isinstance(seat.owner, str) and seat.stack < big:
                self._buy(seat.owner, self.game.buyin - seat.stack, "rebuy")
        if not (lineup := self._lineup(small, big)):
            return
        self._count_orbit(lineup, (small, big))
        accounts = [self.game.night.of(owner) for owner in lineup.blinds]
        paid = self.game.orbit.paid if self.game.orbit else ()
        for account in accounts:
            unpaid = isinstance(account.owner, int) and account.owner not in paid
            self.put_account(replace(account, owes=0, blind_unpaid=unpaid))
        dealt = self.table.dealt(
            self.game.next_number,
            lineup,
            blinds=(small, big),
            antes={account.owner: account.owes for account in accounts},
            turn_seconds=self.context.settings.turn_seconds,
            hints_give_moves=self.game.hints_give_moves,
            announced=announced,
            next_seed=self.context.entropy,
        )
        self.put_table(dealt)

    def _lineup(self, small: int, big: int) -> Lineup | None:
        """None if too few are left, once those who asked to have sat out at their big blind."""
        while self.table.seats.can_deal:
            lineup = next_lineup(self.table.seats, small, big, self.table.last_big_blind)
            seat = self.table.seats.seat(max(lineup.blinds, key=lineup.blinds.__getitem__))
            if not seat.rests_at_big_blind:
                return lineup
            self.put_seat(replace(seat, resting=True, rests_at_big_blind=False))
        return None

    def _news(self) -> tuple[News, ...]:
        game = self.game
        if game.closed:
            return (News("result"),) if game.night.hands and not game.unlisted else ()
        return tuple(News("free seat", p) for p in game.called if p not in self._was_called)

    def _count_orbit(self, lineup: Lineup, blinds: tuple[int, int]) -> None:
        orbit, night = self.game.orbit, self.game.night
        if orbit and orbit.blinds == blinds:
            starts = not orbit.hands_left(self.table)
            self.game = replace(
                self.game, orbit=orbit.after_deal(lineup.blinds, starts_orbit=starts)
            )
            return
        # Without this debt, a host could play at high blinds, sit out their own, and lower them.
        lowered_by = max(0, orbit.blinds[1] - blinds[1]) if orbit else 0
        accounts = tuple(
            replace(each, owes=each.owes + lowered_by * each.blind_unpaid, blind_unpaid=False)
            for each in night.accounts
        )
        assert lineup.seats.positions
        orbit = Orbit(blinds, lineup.seats.positions.big).after_deal(
            lineup.blinds, starts_orbit=True
        )
        self.game = replace(self.game, orbit=orbit, night=replace(night, accounts=accounts))

    def _book(self, deal: Deal) -> None:
        self._finished = True
        nets = dict(zip(deal.owners, nets_after(deal.hand, deal.awarded), strict=True))
        self._transfers += [Transfer(player, 0, nets[player], "hand") for player in people(nets)]
        for seat in self.table.seats:
            if not (seat.owner in nets or seat.ready):
                self.put_seat(replace(seat, idle_hands=seat.idle_hands + 1))
        night = self.game.night.after_hand(nets, self.table.stacks, deal.hand.pot)
        self.game = replace(self.game, night=night)
        self.unseat_leavers()
        self.game = replace(self.game, closed_by_hand=self.game.closed)
        for player in people([seat.owner for seat in self.table.seats if seat.rebuying]):
            self.rebuy(player)

    def _free_idle_seats(self) -> None:
        table, now = self.table, self.context.now
        in_hand = table.running.owners if table.running else ()
        for seat in table.seats:
            if seat.ready or self.game.paused:
                if seat.idle_since is not None or (seat.ready and seat.idle_hands):
                    hands = 0 if seat.ready else seat.idle_hands
                    self.put_seat(replace(seat, idle_since=None, idle_hands=hands))
            elif seat.owner in in_hand:
                continue
            elif seat.idle_since is None:
                self.put_seat(replace(seat, idle_since=now))
            elif seat.idle_hands >= IDLE_HANDS or now >= seat.idle_since + IDLE_SECONDS:
                self.unseat([seat.owner])
                if self.game.closed:
                    return

    def _buy(self, owner: Owner, chips: int, reason: Literal["buy-in", "rebuy"]) -> None:
        seat, account = self.table.seats.seat(owner), self.game.night.of(owner)
        self.put_seat(replace(seat, stack=seat.stack + chips))
        self.put_account(replace(account, bought=account.bought + chips))
        if isinstance(owner, int):
            self._transfers.append(Transfer(owner, -chips, chips, reason))

    def _pay(self, owner: Owner, chips: int) -> None:
        seat, account = self.table.seats.seat(owner), self.game.night.of(owner)
        self.put_seat(replace(seat, stack=seat.stack - chips))
        cashed, left_with = account.cashed + chips, account.left_with + chips
        self.put_account(replace(account, cashed=cashed, left_with=left_with))
        if isinstance(owner, int):
            self._transfers.append(Transfer(owner, chips, -chips, "cash-out"))

    def _cash_out(self, owner: Owner) -> None:
        seat = self.table.seats.seat(owner)
        self._pay(owner, seat.stack)
        self.put_table(replace(self.table, seats=self.table.seats.remove(owner)))
        if isinstance(owner, int):
            self._drop_cut(owner)
        account = self.game.night.of(owner)
        if account.played or account.removed:
            self.put_account(replace(account, place=seat.place, came_in_free=seat.came_in_free))
        else:
            self.game = replace(self.game, night=self.game.night.without(owner))

    def _drop_cut(self, player: int) -> None:
        self.put_table(replace(self.table, next_deck=self.table.next_deck.uncut_by(player)))

    def _pass_host(self) -> None:
        """Save who is host now, so that one who left is not the host again on coming back."""
        if (host := self.game.host) is not None:
            self.game = replace(self.game, named_host=host)
