"""A tournament with wallets and a clock around it, and checks of what must hold at each step."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine.cards.reader import read_cards
from engine.games.game import HOST, PUBLIC, Action, Context, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.table.seats import MOST_SEATS
from engine.games.poker.tournament.balancing import tables_needed
from engine.games.poker.tournament.dealing import deal_at
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.view import Finish
from engine.store import clocks
from engine.text.languages import english
from tests.support import game_json
from tests.support.english import rendered

WALLET, MANAGER = 10_000, 99


class Event:
    """Unless it is `paced`, a run-out is dealt at once."""

    after_step = staticmethod(lambda event: None)

    def __init__(self, players, *, seed="seed", top="", start=True, paced=False, **options):
        self.settings, self.seed, self.steps = GuildSettings(), seed, 0
        self.now, self.online_since, self.clocks = 1_000.0, 0, []
        self.wallets, self.staked = Counter(dict.fromkeys(range(100), WALLET)), Counter()
        self.finishes, self.game, self.news, self.paced = {}, None, [], paced
        self._take(Tournament.start(Options(top=read_cards(top), **options), seed, self.context()))
        for player in range(1, players):
            self.press(player, "join")
        if start:
            self.press(HOST, "start")

    def context(self, player=None):
        return Context(
            entropy=f"{self.seed}{self.steps}",
            settings=self.settings,
            balances=self.wallets,
            now=self.now,
            deadlines={clock.wait.key: clock.deadline for clock in self.clocks},
            manager=MANAGER if player == MANAGER else None,
        )

    @property
    def awaited(self):
        return {wait.on for wait in self.game.waits()} - {None}

    @property
    def deadline(self):
        """The next, apart from the level's."""
        return min(clock.deadline for clock in self.clocks if not clock.wait.keeps_time)

    @property
    def places(self):
        return {player: (f.place, f.prize) for player, f in self.finishes.items()}

    @property
    def sizes(self):
        return [len(table.stacks) for table in self.game.tables]

    def text(self, viewer=PUBLIC):
        screen = rendered(self.game.screen(viewer, self.context()))
        rows = (f"{row.label} {row.note or ''}" for row in (*screen.seats, *screen.notes))
        return "\n".join(
            filter(None, (screen.banner, screen.title, screen.rule, screen.status, *rows))
        )

    def offered(self, player):
        return {c.name: english(c.label) for c in self.game.choices(player, self.context(player))}

    def press(self, player, name, text=""):
        self.run_levels()
        step = self.game.apply(Action(player, name, text), self.context(player))
        return self._take(step, keeps_turn=name == "time")

    def play(self, moves, table=0):
        for move in moves.split():
            self.press(self.game.tables[table].actor, move)
        return self

    def all_show_up(self):
        """Each presses something that leaves the hands as they are."""
        for player in self.game.seated:
            self.press(
                player, next(name for name in self.offered(player) if name[:4] == "cut-"), "x"
            )
        return self

    def time_out(self):
        """Wait for the next deadline, and run each that has come by then."""
        self.now = max(self.now, self.deadline)
        self.run_levels()
        for clock in sorted(self.clocks, key=lambda clock: clock.deadline):
            if clock.deadline <= self.now and any(clock is other for other in self.clocks):
                self._time_out(clock)
        return self

    def run_levels(self):
        for clock in self.clocks:
            clock.forgive(self.online_since, self.now)
        while (level := self.clocks[-1]).wait.keeps_time and level.deadline <= self.now:
            self._time_out(level)
        return self

    def _time_out(self, clock):
        self.clocks = clocks.after_timeout(self.clocks, clock)
        self._take(self.game.timeout(clock.wait, self.context()))

    def dismiss(self, player):
        return self._take(self.game.dismiss(player, self.context()))

    def call_off(self):
        return self._take(self.game.reseeded("new", dealt_too=True).game.call_off(self.context()))

    def rig(self, stacks, cards, table=0):
        """Deal this table a new hand, with these stacks and cards from the button's left."""
        tables = list(self.game.tables)
        rigged, owners = tables[table], tables[table].deal.owners
        order = owners[1:] + owners[:1] if len(owners) > 2 else owners[::-1]
        for owner, stack in zip(order, stacks, strict=True):
            rigged = rigged.with_seat(replace(rigged.seats.seat(owner), stack=stack))
        dealt = deal_at(replace(rigged, top=read_cards(cards)), self.game, "next")
        assert dealt.deal.owners == order
        tables[table] = dealt
        self.put(replace(self.game, tables=tuple(tables)))
        return order

    def put(self, game, keeps_turn=False):
        self.game = game
        self.clocks = clocks.for_waits(self.clocks, game, 0, self.now, keeps_turn=keeps_turn)

    def set_level(self, level):
        self.clocks = [clock for clock in self.clocks if not clock.wait.keeps_time]
        self.put(replace(self.game, level=level))

    def _take(self, step, keeps_turn=False):
        self.steps += 1
        self.before, self.step = self.game, step
        self.put(step.game, keeps_turn)
        self.after_step(self)
        for transfer in step.transfers:
            self.wallets[transfer.player] += transfer.wallet
            self.staked[transfer.player] += transfer.stake
        assert +self.staked == self.game.stakes
        assert self.wallets.total() + self.staked.total() == 100 * WALLET
        for result in self.game.results() if step.finished else ():
            if isinstance(result.view, Finish):
                assert result.player not in self.finishes
                self.finishes[result.player] = result.view
        self.news += [news.kind for news in step.news]
        if not self.paced and (
            street := next((c for c in self.clocks if c.wait.for_suspense), None)
        ):
            self._time_out(street)
        return self


class ViewKeyCheck:
    """Called after each step: a viewer's message may change only when its key does."""

    def __init__(self, *viewers):
        self._last = dict.fromkeys(viewers, (None, None))

    def __call__(self, event):
        game, context = event.game, event.context()
        for viewer, (last_key, last_drawn) in self._last.items():
            screen = game.screen(viewer, context)
            times = [round(at) for at in (screen.deadline or 0, *(at for _, at in screen.moments))]
            buttons = (
                game.buttons(context) if viewer is PUBLIC else game.seat_buttons(viewer, context)
            )
            key = game.view_key(viewer, "", context)
            drawn = replace(screen, deadline=0, moments=()), times, buttons
            assert key != last_key or drawn == last_drawn
            self._last[viewer] = key, drawn


def play_at_random(seed, players, watch=lambda event: None):
    """A whole tournament, with late entries, absences and tables that play at different paces."""
    luck = Random(seed)
    late, buyin = luck.choice((0, 0, 2)), luck.choice((10, 111, 1000))
    early = luck.randint(2, players) if late else players
    event = Event(early, seed=str(seed), buyin=str(buyin), late=late, speed="turbo", paced=True)
    event.after_step = lambda event: (_check_step(event.before, event.game), watch(event))
    while not (game := event.game).closed:
        _take_a_step(event, luck, players)
        if luck.random() < 0.02:
            assert game_json.decode(game_json.encode(event.game)) == event.game
    _check_end(event, game)
    return event


def _take_a_step(event, luck, players):
    game, roll = event.game, luck.random()
    event.now += luck.random()
    if event.run_levels().game is not game:
        return event
    if (
        game.entry_is_open
        and roll < 0.15
        and (player := luck.randrange(players)) not in game.stacks
    ):
        entrant = game.entrant(player)
        if not entrant or (entrant.entries < 4 and not entrant.gone):
            return event.press(player, "join")
    if event.now >= event.deadline or not event.awaited or roll > 0.995:
        return event.time_out()
    player = luck.choice(sorted(event.awaited))
    if roll > 0.993:
        return event.press(player, "forfeit")
    hand = game.table_of(player).deal.hand
    owed = hand.to_call(hand.actor)
    if hand.raises() and luck.random() < 0.2:
        return event.press(player, "allin")
    return event.press(player, luck.choice(("call", "fold", "fold")) if owed else "check")


def _check_step(before, game):
    seated = [seat.owner for table in game.tables for seat in table.seats]
    assert len(seated) == len(set(seated)), "someone is seated twice"
    if game.no_shows == before.no_shows or game.entries > before.entries:
        bought = (game.entries - before.entries) * game.stack
        assert sum(game.stacks.values()) == sum(before.stacks.values()) + bought
    assert sum(game.stakes.values()) == game.unpaid
    for table in game.tables:
        places = [seat.place for seat in table.seats]
        assert len(places) == len(set(places)) <= MOST_SEATS
    earlier = {table.number: table for table in before.tables}
    for table in game.tables if not game.just_ended else ():
        was = earlier.get(table.number)
        if table.deal and was and was.deal and table.deal.number != was.deal.number:
            _check_deal(before, game, table, was)


def _check_deal(before, game, table, was):
    """A table that is in a hand cannot give up a player, so balance is judged as each deals."""
    assert len(game.tables) == tables_needed(len(game.stacks)), "a table should have broken"
    assert len(table.deal.owners) <= 1 + min(len(other.stacks) for other in game.tables)
    assert not (before.hand_for_hand and before.in_round), "dealt before the round had ended"
    arrivals = {seat.owner for seat in was.seats if seat.arriving}
    posted = dict(zip(table.deal.owners, table.deal.posted, strict=True))
    if len(posted.keys() - arrivals) > 2 and posted.keys() <= was.stacks.keys():
        assert all(posted.get(owner) != table.deal.blinds[0] for owner in arrivals)


def _check_end(event, game):
    assert not game.stakes
    assert event.finishes.keys() == {entrant.owner for entrant in game.entrants}
    finishes = sorted(event.finishes.values(), key=lambda finish: finish.place)
    assert sum(finish.prize for finish in finishes) == game.buyin * game.entries
    for at, finish in enumerate(finishes):
        assert finish.place == 1 + sum(other.place < finish.place for other in finishes[:at])
        tied = [other.prize for other in finishes if other.place == finish.place]
        assert sum(tied) == sum(game.prizes[finish.place - 1 :][: len(tied)])
    for player, finish in event.finishes.items():
        assert event.wallets[player] == WALLET + finish.prize - finish.paid
