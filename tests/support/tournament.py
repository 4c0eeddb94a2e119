"""A tournament with wallets and a clock around it, and checks of what must hold at each step."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine.cards.reader import read_cards
from engine.games import registry
from engine.games.game import HOST, PUBLIC, Action, Context, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.holdem.seats import MOST_SEATS
from engine.games.poker.tournament.balancing import tables_needed
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.view import Finish
from engine.text.languages import english
from tests.support.english import rendered

WALLET, MANAGER = 10_000, 99


class Event:
    def __init__(self, players, *, seed="seed", top="", start=True, **options):
        self.settings, self.seed, self.steps = GuildSettings(), seed, 0
        self.now, self.online_since, self.unshown = 1_000.0, 0, frozenset()
        self.wallets, self.staked = Counter(dict.fromkeys(range(100), WALLET)), Counter()
        self.finishes, self.game = {}, None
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
            online_since=self.online_since,
            unshown=self.unshown,
            manager=MANAGER if player == MANAGER else None,
        )

    @property
    def places(self):
        return {player: (f.place, f.prize) for player, f in self.finishes.items()}

    @property
    def sizes(self):
        return [len(table.stacks) for table in self.game.tables]

    def text(self, viewer=PUBLIC):
        screen = rendered(self.game.screen(viewer, self.context()))
        rows = (f"{row.label} {row.note or ''}" for row in (*screen.seats, *screen.notes))
        return "\n".join(filter(None, (screen.title, screen.rule, screen.status, *rows)))

    def offered(self, player):
        return {c.name: english(c.label) for c in self.game.choices(player, self.context(player))}

    def press(self, player, name, text=""):
        return self._take(self.game.apply(Action(player, name, text), self.context(player)))

    def play(self, moves, table=0):
        for move in moves.split():
            self.press(self.game.tables[table].wait().on, move)
        return self

    def all_show_up(self):
        """Each presses something that leaves the hands as they are."""
        for player in self.game.seated:
            self.press(
                player, next(name for name in self.offered(player) if name[:4] == "cut-"), "x"
            )
        return self

    def time_out(self):
        self.now = max(self.now, self.game.wait().until)
        return self._take(self.game.timeout(self.context()))

    def dismiss(self, player):
        return self._take(self.game.dismiss(player, self.context()))

    def call_off(self):
        return self._take(self.game.reseeded("new", dealt_too=True).call_off(self.context()))

    def rig(self, stacks, cards, table=0):
        """Deal this table a new hand, with these stacks and cards from the button's left."""
        tables = list(self.game.tables)
        rigged, owners = tables[table], tables[table].deal.owners
        order = owners[1:] + owners[:1] if len(owners) > 2 else owners[::-1]
        for owner, stack in zip(order, stacks, strict=True):
            rigged = replace(rigged, seats=rigged.seats.change(owner, stack=stack))
        dealt = replace(rigged, top=read_cards(cards)).dealt(
            1, self.game.blinds, "next", self.game.field_at(rigged)
        )
        assert dealt.deal.owners == order
        tables[table] = dealt
        self.game = replace(self.game, tables=tuple(tables))
        return order

    def _take(self, step):
        self.steps += 1
        self.before, self.game, self.step = self.game, step.game, step
        for transfer in step.transfers:
            self.wallets[transfer.player] += transfer.wallet
            self.staked[transfer.player] += transfer.stake
        assert +self.staked == self.game.stakes
        assert self.wallets.total() + self.staked.total() == 100 * WALLET
        for result in self.game.results() if step.finished else ():
            if isinstance(result.view, Finish):
                assert result.player not in self.finishes
                self.finishes[result.player] = result.view
        return self


class PictureCheck:
    """Called after each step: a viewer's picture may change only when its key does."""

    def __init__(self, *viewers):
        self._last = dict.fromkeys(viewers, (None, None))

    def __call__(self, event):
        game, context = event.game, event.context()
        for viewer, (last_key, last_picture) in self._last.items():
            screen = game.screen(viewer, context)
            times = [round(at) for at in (screen.deadline or 0, *(at for _, at in screen.moments))]
            buttons = (
                game.buttons(context) if viewer is PUBLIC else game.seat_buttons(viewer, context)
            )
            key = game.picture_key(viewer)
            picture = replace(screen, deadline=0, moments=()), times, buttons
            assert key != last_key or picture == last_picture
            self._last[viewer] = key, picture


def play_at_random(seed, players, watch=lambda event: None):
    """A whole tournament, with late entries, absences and tables that play at different paces."""
    luck = Random(seed)
    late, buyin = luck.choice((0, 0, 2)), luck.choice((10, 111, 1000))
    early = luck.randint(2, players) if late else players
    event = Event(early, seed=str(seed), buyin=str(buyin), late=late, speed="turbo")
    while not (game := event.game).closed:
        _take_a_step(event, luck, players)
        _check_step(event.before, event.game)
        watch(event)
        if luck.random() < 0.02:
            assert registry.decode(registry.encode(event.game)) == event.game
    _check_end(event, game)
    return event


def _take_a_step(event, luck, players):
    game, roll = event.game, luck.random()
    event.now += luck.random()
    if (
        game.entry_is_open
        and roll < 0.15
        and (player := luck.randrange(players)) not in game.stacks
    ):
        entrant = game.entrant(player)
        if not entrant or (entrant.entries < 4 and not entrant.gone):
            return event.press(player, "join")
    if event.now >= game.wait().until or not game.awaited or roll > 0.995:
        return event.time_out()
    player = luck.choice(sorted(game.awaited))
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
