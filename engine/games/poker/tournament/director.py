"""One step of a tournament: its clock runs on, its tables play and deal, and players go out."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.cards.deck import NextDeck, shuffle_key
from engine.games.game import Context, Step
from engine.games.poker.holdem.deal import Owner, people
from engine.games.poker.holdem.seats import MISSES_TO_SIT_OUT
from engine.games.poker.tournament import balancing, no_shows, pool
from engine.games.poker.tournament.change import TournamentChange
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.state import Hold, HoldKind, TournamentState
from engine.games.poker.tournament.table import TournamentTable

_HOLD_SECONDS: Mapping[HoldKind, int] = {
    "lobby": 30 * 60,
    "seating": 60,  # after a scheduled start, for everyone to open their seat
    "paused": 30 * 60,
    "deal": 60,
    "re-entry": 60,  # before the last player wins
    "absent": 10 * 60,
}
_MOST_RESTARTS = 10
_SLACK = 0.001  # times are floats


class Director(TournamentChange):
    def __init__(self, game: TournamentState, context: Context) -> None:
        super().__init__(replace(game, turn=game.turn + 1))
        self._context, self._was_started = context, game.started
        self._was_unseen = game.unseen

    def step(self, *, quiet: bool = False) -> Step:
        if self.game.started and not self.game.closed:
            self._settle()
        game = self.game
        finished = any(self._people_in_hand(n) for n in game.just_ended) or people(game.just_placed)
        quiet = quiet and game.unseen == self._was_unseen  # others' places may have waited for it
        summons = game.started and not (self._was_started or game.closed)
        return Step(game, tuple(self.transfers), bool(finished), quiet, summons=summons)

    def run_clock(self, now: float) -> None:
        """Time in which nobody could move is not counted, and every wait then starts afresh."""
        game, since = self.game, self._context.online_since
        interrupted = since > game.read_at
        passed = 0 if game.hold else max(0, now - max(game.read_at, since))
        self.set(elapsed=game.elapsed + passed, read_at=now)
        if interrupted:
            self.set(interruptions=game.interruptions + 1)
            self._restart_waits()
            if game.hold and game.hold.kind != "scheduled":
                self.hold(game.hold.kind)

    def hold(self, kind: HoldKind) -> None:
        self.set(hold=Hold(kind, self.game.read_at + _HOLD_SECONDS[kind]))

    def resume(self) -> None:
        offer = self.game.offer
        self.set(hold=None, offer=None if offer and offer.shares else offer)
        self._restart_waits()

    def mark_seen(self, player: int) -> None:
        if player in self._was_unseen:
            self.set_entrant(player, unseen=False)

    def enter(self, owner: Owner) -> None:
        pool.buy_in(self, owner)
        game = self.game
        if not game.started:
            self._renew_lobby()
            return
        tables = game.tables
        if len(tables) < balancing.tables_needed(len(game.stacks) + 1):
            tables += (self._new_table(tables[-1].number + 1),)
        self.set(tables=balancing.seat_at_random(tables, owner, game.stack, self._context.entropy))
        if game.hold and game.hold.kind == "re-entry":
            self.resume()

    def leave(self, owner: Owner) -> None:
        """Before the start, with a refund. After it, their stack is blinded away."""
        if not self.game.started:
            pool.refund(self, owner)
            self.set(entrants=tuple(e for e in self.game.entrants if e.owner != owner))
            return
        self.set_entrant(owner, gone=True)
        self.set(played=True)
        if owner == self.game.host:
            self.pass_host()
        if self.game.offer:
            self.decline()
        if table := self.game.table_of(owner):
            seats = table.seats.change(owner, misses=MISSES_TO_SIT_OUT)
            self._play_on(replace(table, seats=seats, next_deck=_uncut(table, owner)))

    def pass_host(self) -> None:
        staying = people([entrant.owner for entrant in self.game.entrants if not entrant.gone])
        self.set(host=next(iter(staying), None))

    def decline(self) -> None:
        if self.game.hold and self.game.hold.kind == "deal":
            self.resume()
        self.set(offer=None)

    def start(self) -> None:
        game, scheduled = self.game, self.game.is_scheduled
        if len(game.entrants) < 2 or not people([entrant.owner for entrant in game.entrants]):
            pool.end_by_refund(self, "too few")
        elif game.staked and not self._context.settings.chips:
            pool.end_by_refund(self, "chips off")
        elif self._context.season_over:
            pool.end_by_refund(self, "season over")
        else:
            numbers = range(1, balancing.tables_needed(len(game.entrants)) + 1)
            first, *others = map(self._new_table, numbers)
            owners = [entrant.owner for entrant in game.entrants]
            empty = (replace(first, top=game.top), *others)
            tables = balancing.draw_seats(empty, owners, game.stack, game.next_deck.seed)
            entrants = tuple(replace(e, unseen=isinstance(e.owner, int)) for e in game.entrants)
            self.set(tables=tables, entrants=entrants, hold=None, top=())
            if scheduled:
                self.hold("seating")
            else:
                self.deal(list(numbers))

    def cancel(self) -> None:
        named = (*self.game.no_shows, *self.game.unseen_and_away)
        no_shows.take_out(self, self.game.unseen)
        self.set(no_shows=named)  # the others are refunded too, but may just have had no turn
        if self.game.stacks and len(self.game.entrants) > 1:
            pool.end_by_icm(self, "cancelled")
        else:
            pool.end_by_refund(self, "cancelled")

    def run_what_is_due(self) -> None:
        if no_shows.due(self.game):  # by the level, so before they are dealt in again
            self._settle()
        game = self.game
        if game.closed:
            return
        if game.hold:
            if game.read_at + _SLACK >= game.hold.until:
                self._end_hold(game.hold.kind)
            return
        due = [number for number, at in game.dues.items() if at <= game.elapsed + _SLACK]
        tables = [table for table in game.tables if table.number in due]
        self.deal([table.number for table in tables if not table.running])
        for number in (table.number for table in tables if table.running):
            self._time_out(self._table(number))

    def deal(self, numbers: list[int]) -> None:
        for number in numbers:
            self.set(tables=balancing.balance(self.game.tables, number))
        for table in (table for table in self.game.tables if table.number in numbers):
            if len(table.stacks) < 2:  # another will send it a player, once its own hand is over
                self._put(replace(table, began=self.game.elapsed))
                continue
            self.set(hands=self.game.hands + 1)
            table = replace(table, hints_give_moves=self.game.hints_give_moves)
            game, seed = self.game, self._seed(table.number)
            self._play_on(table.dealt(game.hands, game.blinds, seed, game.field_at(table)))

    def take(self, step: Step) -> None:
        """A step that one of the tables has made."""
        table = step.game
        assert isinstance(table, TournamentTable)
        if table.turn != self._table(table.number).turn:
            # Turns come from one counter, so a button from a player's last table is stale here.
            table = replace(table, turn=self.game.turn, began=self.game.elapsed, restarts=0)
        self._put(table)
        if step.finished and (deal := table.deal):
            starts = zip(deal.owners, (player.start for player in deal.hand.players), strict=True)
            busts = [(owner, start) for owner, start in starts if owner not in table.stacks]
            self.set(busts=(*self.game.busts, *busts))
            self.set(just_ended=(*self.game.just_ended, table.number))

    def call_off_hands(self) -> None:
        for table in self.game.tables:
            self._put(table.without_hand() if table.running else table)

    def _settle(self) -> None:
        """Rank and pay those who have gone out, and see whether play can go on."""
        self._take_out_no_shows()
        if self.game.busts and not (self.game.hand_for_hand and self.game.in_round):
            pool.rank_busts(self)
        game, stacks = self.game, self.game.stacks
        if game.played and len(game.entrants) > 1 and not (game.entry_is_open or game.unseen):
            pool.pay_those_out(self)
        if game.in_round:
            return
        absent = all(t.seats.seat(p).timed_out for t in game.tables for p in people([*t.stacks]))
        staying = stacks.keys() - game.gone
        # The last to stay wins only by showing up, so hands are dealt until they do or are away.
        undecided = len(stacks) > 1 and len(game.unseen) > len(game.unseen_and_away)
        if (len(staying) < 2 or not people([*staying])) and not undecided:
            if not (game.entry_is_open and game.played and stacks):
                self._end_play()
            elif not game.hold:
                self.hold("re-entry")
        elif game.hold:
            if game.hold.kind == "absent" and not absent:
                self.resume()
        elif absent:
            self.hold("absent")
        elif game.offer:
            self.set(offer=replace(game.offer, shares=tuple(pool.icm_shares(game).items())))
            self.hold("deal")

    def _take_out_no_shows(self) -> None:
        if players := no_shows.due(self.game):
            no_shows.take_out(self, players)
            if self.game.host in players:
                self.pass_host()
            if self.game.offer:
                self.decline()

    def _end_hold(self, kind: HoldKind) -> None:
        match kind:
            case "lobby":
                pool.end_by_refund(self, "unplayed")
            case "scheduled":
                self.start()
            case "re-entry" | "absent":
                self._end_play()
            case "seating":
                self.resume()
                self.deal([table.number for table in self.game.tables])
            case _:
                self.resume()

    def _end_play(self) -> None:
        if not self.game.played:  # the blinds alone should not decide who takes the pool
            pool.end_by_refund(self, "unplayed")
            return
        no_shows.take_out(self, self.game.unseen)
        if len(self.game.entrants) < 2:
            pool.end_by_refund(self, "no-shows")
        else:
            pool.end_by_stacks(self, "won" if len(self.game.stacks) == 1 else "stacks")

    def _time_out(self, table: TournamentTable) -> None:
        if table.wait().on in self._context.unshown and table.restarts < _MOST_RESTARTS:
            self._put(replace(table, began=self.game.elapsed, restarts=table.restarts + 1))
        else:
            self.take(table.timeout(self._context))

    def _play_on(self, table: TournamentTable) -> None:
        change = table.change_type(table, self._context)
        is_new = table.deal is not self._table(table.number).deal
        if table.deal and (table.running or is_new):
            change.play_on(table.deal)
        self.take(change.step())

    def _restart_waits(self) -> None:
        self.set(tables=tuple(replace(t, began=self.game.elapsed) for t in self.game.tables))

    def _renew_lobby(self) -> None:
        if not self.game.is_scheduled:
            self.hold("lobby")

    def _new_table(self, number: int) -> TournamentTable:
        game = self.game
        seconds = min(self._context.settings.turn_seconds, SPEEDS[game.speed].turn_seconds)
        # A step may be run again, and must then deal the same first hand.
        seed = self._seed(-number) if game.started else table_seed(game.next_deck.seed, number)
        table = TournamentTable.empty(number, seed, seconds, for_chips=game.staked)
        return replace(table, began=game.elapsed)

    def _seed(self, label: int) -> str:
        return table_seed(self._context.entropy, label)

    def _table(self, number: int) -> TournamentTable:
        return next(table for table in self.game.tables if table.number == number)

    def _put(self, table: TournamentTable) -> None:
        self.set(tables=balancing.with_table(self.game.tables, table))

    def _people_in_hand(self, number: int) -> tuple[int, ...]:
        return people(deal.owners) if (deal := self._table(number).deal) else ()


def table_seed(entropy: str, label: int) -> str:
    """One step may need several, and none may give away another."""
    return shuffle_key(entropy, [str(label)])


def _uncut(table: TournamentTable, owner: Owner) -> NextDeck:
    return table.next_deck.uncut_by(owner) if isinstance(owner, int) else table.next_deck
