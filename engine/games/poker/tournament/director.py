"""One step of a tournament: its tables play and deal, and players go out."""

from collections.abc import Iterable

from engine.cards.deck import NextDeck, shuffle_key
from engine.games.game import Context, News, Step, Wait
from engine.games.poker.table.deal import Owner, people
from engine.games.poker.table.seats import MISSES_TO_SIT_OUT
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament import balancing, news, no_shows, pool, waits
from engine.games.poker.tournament.change import TournamentChange
from engine.games.poker.tournament.dealing import deal_at
from engine.games.poker.tournament.stack_history import with_stacks_recorded
from engine.games.poker.tournament.state import (
    Hold,
    HoldKind,
    Ruling,
    TournamentState,
    scheduled_for,
)
from engine.structs import replace

_LATEST_LEAGUE_START = 10 * 60  # after its time. Any later, and its players have gone.


class Director(TournamentChange):
    def __init__(self, game: TournamentState, context: Context) -> None:
        super().__init__(game)
        self._context, self._was_started = context, game.started
        self._was_unseen = game.unseen
        self._told: tuple[News, ...] = ()  # to the entrants, with a mention

    def step(self, *, quiet: bool = False) -> Step:
        if self.game.started and not self.game.closed:
            self._settle()
        fresh = news.due(self.game)
        game = replace(self.game, announced=(*self.game.announced, *fresh)) if fresh else self.game
        dealt = (owner for deal in game.deals_just_ended for owner in deal.owners)
        finished = bool(people((*dealt, *game.just_placed)))
        quiet = quiet and game.unseen == self._was_unseen  # others' places may have waited for it
        summons = game.started and not (self._was_started or game.closed)
        return Step(
            game,
            tuple(self.transfers),
            finished,
            quiet and not fresh,
            summons,
            (*self._told, *fresh),
        )

    def hold(self, kind: HoldKind) -> None:
        self.game = replace(self.game, hold=Hold(kind, self.game.turn))

    def resume(self) -> None:
        offer = self.game.offer
        self.game = replace(self.game, hold=None, offer=None if offer and offer.shares else offer)

    def mark_seen(self, player: int) -> None:
        if player in self._was_unseen:
            self.put_entrant(replace(self.entrant(player), unseen=False))

    def enter(self, owner: Owner) -> None:
        pool.buy_in(self, owner)
        game = self.game
        if not game.started:
            if not game.is_scheduled:
                self.hold("lobby")
            return
        tables = game.tables
        if len(tables) < balancing.tables_needed(len(game.stacks) + 1):
            tables += (self._new_table(tables[-1].number + 1),)
        tables = balancing.seat_at_random(tables, owner, game.stack, self._context.entropy)
        self.game = replace(game, tables=tables)
        if game.hold and game.hold.kind == "re-entry":
            self.resume()

    def leave(self, owner: Owner) -> None:
        """Before the start, with a refund. After it, their stack is blinded away."""
        if not self.game.started:
            pool.refund(self, owner)
            entrants = tuple(entrant for entrant in self.game.entrants if entrant.owner != owner)
            self.game = replace(self.game, entrants=entrants)
            return
        self.put_entrant(replace(self.entrant(owner), gone=True))
        self.game = replace(self.game, played=True)
        if owner == self.game.host:
            self.pass_host()
        if self.game.offer:
            self.decline()
        if table := self.game.table_of(owner):
            table = table.with_seat(replace(table.seats.seat(owner), misses=MISSES_TO_SIT_OUT))
            if isinstance(owner, int):
                table = replace(table, next_deck=table.next_deck.uncut_by(owner))
            self.put_table(table.played_on(table.running) if table.running else table)

    def remove(self, owner: Owner, by: int) -> None:
        if self.game.started:
            self.put_entrant(replace(self.entrant(owner), removed=True))
            self.game = replace(self.game, rulings=(*self.game.rulings, Ruling(by, owner)))
        else:
            self.game = replace(self.game, barred=(*self.game.barred, *people([owner])))
        self.leave(owner)

    def pass_host(self) -> None:
        staying = people([entrant.owner for entrant in self.game.entrants if not entrant.gone])
        self.game = replace(self.game, host=next(iter(staying), None))

    def decline(self) -> None:
        if self.game.hold and self.game.hold.kind == "deal":
            self.resume()
        self.game = replace(self.game, offer=None)

    def move_start(self, start: float) -> None:
        self.game = replace(self.game, hold=scheduled_for(start, self._context.now))
        self._told += (News("moved"),)

    def start(self) -> None:
        game, scheduled = self.game, self.game.is_scheduled
        if game.league and self._context.now > (game.starts_at or 0) + _LATEST_LEAGUE_START:
            pool.end_by_refund(self, "missed")
        elif len(game.entrants) < 2 or len(game.people) < (2 if game.league else 1):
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
            self.game = replace(self.game, tables=tables, entrants=entrants, hold=None, top=())
            if scheduled:
                self.hold("seating")
            else:
                self.deal(numbers)

    def cancel(self, by: int) -> None:
        for table in self.game.tables:  # or a manager could void an all-in that they are losing
            self.put_table(table.run_out())
        if len(self.game.stacks) == 1 and self.game.just_ended and not self.game.entry_is_open:
            return  # that has won it
        # All who are unseen are refunded, but only those who are away are named as no-shows.
        named = (*self.game.no_shows, *self.game.unseen_and_away)
        no_shows.take_out(self, self.game.unseen)
        self.game = replace(self.game, no_shows=named, rulings=(*self.game.rulings, Ruling(by)))
        if self.game.stacks and len(self.game.entrants) > 1:
            pool.end_by_icm(self, "cancelled")
        else:
            pool.end_by_refund(self, "cancelled")

    def time_out(self, wait: Wait) -> None:
        game = self.game
        if wait.key == waits.LEVEL:
            self.game = replace(self.game, level=game.level + 1)
        elif game.hold and wait.key == waits.CALL:
            self.game = replace(game, hold=replace(game.hold, calls_at=None))
            self._told += (News("starts soon"),)
        elif game.hold and wait.key == waits.HOLD:
            self._end_hold(game.hold.kind)
        elif wait.key == waits.ALL_TABLES:
            self.deal(table.number for table in game.tables)
        elif (table := self._table(wait.key)).running:
            self.put_table(table.timed_out())
        else:
            self.deal([wait.key])

    def deal(self, numbers: Iterable[int]) -> None:
        numbers = list(numbers)
        for number in numbers:
            self.game = replace(self.game, tables=balancing.balance(self.game.tables, number))
        for table in self.game.tables:
            # One that is short waits until another has finished its hand, and sends it a player.
            if table.number in numbers and len(table.stacks) > 1:
                self.game = replace(self.game, hands=self.game.hands + 1)
                self.put_table(deal_at(table, self.game, self._seed(table.number)))

    def put_table(self, table: PokerTable) -> None:
        """Take a table's new state, and note who went out if a hand has ended there."""
        game, before = self.game, self._table(table.number)
        self.game = replace(self.game, tables=balancing.with_table(game.tables, table))
        if table.has_moved_since(before):
            self.game = replace(self.game, turns={**game.turns, table.number: game.turn})
        if deal := table.hand_finished_since(before):
            starts = zip(deal.owners, (player.start for player in deal.hand.players), strict=True)
            busts = [(owner, start) for owner, start in starts if owner not in table.stacks]
            ended = (*game.just_ended, table.number)
            self.game = replace(self.game, busts=(*game.busts, *busts), just_ended=ended)
            self.game = with_stacks_recorded(self.game, deal)

    def call_off_hands(self) -> None:
        for table in self.game.tables:
            self.put_table(table.without_hand() if table.is_betting else table)

    def _settle(self) -> None:
        """Rank and pay those who have gone out, and see whether play can go on."""
        for entrant in self.game.entrants:
            if entrant.leaving and not self.game.is_in_hand(entrant.owner):
                self.put_entrant(replace(entrant, leaving=False))
                if entrant.owner in self.game.stacks:
                    self.leave(entrant.owner)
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
            self._told += (News("all away"),)
        elif game.offer:
            shares = tuple(pool.icm_shares(game).items())
            self.game = replace(game, offer=replace(game.offer, shares=shares))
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

    def _new_table(self, number: int) -> PokerTable:
        game = self.game
        # A step may be run again, and must then deal the same first hand.
        seed = self._seed(-number) if game.started else table_seed(game.next_deck.seed, number)
        deck = NextDeck.private(seed)
        return PokerTable(
            number=number,
            variant_name=game.variant_name,
            next_deck=deck,
            turn_seconds=game.turn_seconds(self._context),
            level="normal",
        )

    def _seed(self, label: int) -> str:
        return table_seed(self._context.entropy, label)

    def _table(self, number: int) -> PokerTable:
        return next(table for table in self.game.tables if table.number == number)


def table_seed(entropy: str, label: int) -> str:
    """One step may need several, and none may give away another."""
    return shuffle_key(entropy, [str(label)])
