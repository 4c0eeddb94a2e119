"""Play through the store as the cogs do, with a clock that the test moves."""

import itertools
import random

from sqlalchemy import text

from engine.games import registry
from engine.games.game import GUEST, PUBLIC, Options
from engine.store import guild_settings, live_tables, seasons, seats, wake_times, wallets
from engine.store.admin.audit import audit
from engine.store.db.connection import Connection
from engine.store.members import Member, Place
from engine.store.moderation_log import Order
from engine.store.schema import metadata
from engine.structs import replace
from engine.tables import league_evenings, leagues, season_end
from engine.tables.leagues import LeagueCommand
from engine.tables.moderation import adjust_wallet
from engine.tables.open_table import Request, open_table
from engine.tables.play_move import Click, play_move
from engine.tables.run_deadline import mark_posted, run_deadline
from engine.tables.server_settings import save_settings
from engine.text.errors import Refused
from engine.text.languages import ENGLISH
from tests.support.english import rendered

NOON = 1_800_014_400.0  # UTC
GUILD, OTHER_GUILD = 300_000 << 40, (300_000 << 40) + (1 << 22)  # on shards 0 and 1 of 2
HERE, OTHER_CHANNEL, OTHER_SERVER = Place(GUILD, 501), Place(GUILD, 502), Place(OTHER_GUILD, 503)
DM = Place(0, 504, is_private=True)
ANN, BOB, CAT = (
    Member(700_000_000_000_000_001 + at, name)
    for at, name in enumerate(("Annabel", "Bobbington", "Catriona"))
)
MODERATOR = Member(700_000_000_000_000_099, "mod")

# Casino deals a card to each seat and one to the dealer, twice round.
LOSING, WINNING, TIED = "TS TH 6S QH", "TS TH KS 8H", "TS TH 8S 8H"
TWO_SEATS = "TS 9S TH KS 7S 8H"  # 20 and 16 against 18

_ids = itertools.count(900_000_000_000_000_000)


def seeded_secrets(seed):
    """A stand-in for `seeds.new_seed`, so that a test deals the same cards every time."""
    dice = random.Random(seed)
    return lambda: f"{dice.getrandbits(256):064x}"


def request(member, game, place=HERE, guest=None, top="", **options):
    if guest:
        options["dealer" if game == "classroom" else "opponent"] = GUEST
    return Request(
        id=next(_ids),
        place=place,
        member=member,
        family=registry.GAMES[game].family,
        game=game,
        options=Options(top=tuple(top.split()), **options),
        guest=guest,
    )


def click(table, member, choice, typed=None):
    return Click(
        id=next(_ids),
        place=Place(table.guild_id, table.channel_id),
        member=member,
        table_id=table.table_id,
        turn=table.turn_of(member.user_id),
        choice=choice,
        text=typed,
    )


def order(guild_id=GUILD, by=MODERATOR):
    return Order(next(_ids), guild_id, by)


def change_settings(db, guild_id, **changes):
    save_settings(db, guild_id, replace(guild_settings.load(db, guild_id), **changes))
    return guild_settings.load(db, guild_id)


def screen_of(table):
    return rendered(table.game.screen(PUBLIC, table.context))


def buttons_of(table):
    return table.game.buttons(table.context)


class Backend:
    def __init__(self, database):
        self.database = database
        self.db = Connection(database)
        self.now = self.online_since = NOON

    def close(self):
        self.db.close()

    def restart(self, after=0):
        self.close()
        self.db = Connection(self.database)
        self.now = self.online_since = self.database.started_at = self.now + after

    def run(self, job, *arguments, **named):
        return self.db.run(lambda db: job(db, *arguments, **named))

    def do(self, job, *arguments):
        """Run a job whose last argument is the time."""
        return self.run(job, *arguments, self.now)

    def open(self, *arguments, **options):
        asked = replace(request(*arguments, **options), asks_first=False)
        return self.show(self.do(open_table, asked).table)

    def press(self, table, member, choice, typed=None):
        """The table after a move, which must not be refused."""
        outcome = self.do(play_move, click(table, member, choice, typed))
        if isinstance(outcome.private, Refused):
            raise outcome.private
        return self.show(outcome.table)

    def show(self, table):
        self.run(wake_times.mark_shown, {table.table_id: (table.version, table.table_id + 1)})
        if table.unposted:
            self.do(mark_posted, table.table_id, table.version)
        return table

    def sweep(self, after=0):
        """Let time pass, and wake and show every table that is due."""
        self.now += after
        due = self.run(wake_times.due, 0, 1, self.now, 1000)
        result = [self.do(run_deadline, table_id, self.online_since) for table_id, *_ in due]
        for each in filter(None, result):
            self.show(each.table)
        return list(filter(None, result))

    def run_out(self, table):
        """The table once the streets after an all-in have come."""
        while any(wait.for_suspense for wait in table.game.waits()):
            self.now += 2
            table = self.show(self.do(run_deadline, table.table_id, self.online_since).table)
        return table

    def run_out_the_clocks(self):
        for _ in range(200):
            if not self.count("live_tables"):
                return
            self.sweep(after=1000)
        raise AssertionError("a table never closed")

    def set_seasons(self, how, place=HERE, **settings):
        self.run(change_settings, place.guild_id, seasons=how, **settings)
        self.do(season_end.schedule, place)

    def end_season(self, place=HERE):
        """Only the moment of its end. `settle_seasons` does the rest."""
        self.do(season_end.end_now, place, self.run(seasons.current, place.guild_id))

    def settle_seasons(self, after=5):
        """Do all that is due. Returns the seasons whose top ten would be named."""
        self.now += after
        ranked = []
        while due := self.run(seasons.due, 0, 1, self.now):
            which = due[0].guild_id, due[0].number
            for table_id in self.run(seats.tables_with_stakes, *which):
                if table := self.do(season_end.wind_up_table, table_id):
                    self.show(table)
            if self.do(season_end.advance, *which).stage == "ranked":
                self.run(season_end.finish, *which)
                ranked.append(which[1])
        return ranked

    def holdem(self, *members, place=HERE, **options):
        table = self.open(members[0], "holdem", place, **options)
        for member in members[1:]:
            table = self.press(table, member, "join")
        return self.press(table, members[0], "start")

    def league(self, place=HERE, **options):
        """One whose lobby is open, for an evening twelve hours after NOON."""
        terms = {"when": "Saturday 00:00 UTC", "options": Options(name="Club", **options)}
        command = LeagueCommand(order=order(), place=place, language=ENGLISH, role_id=9, **terms)
        return self.do(league_evenings.advance, self.do(leagues.start, command).id).league

    def come_and_go(self, table, count, first_id=1_000):
        """At a cash table of two, each visitor plays a hand, in which they raise or fold."""
        for number in range(count):
            visitor = Member(first_id + number, f"Visitor {number}")
            table = self.press(table, visitor, "join")
            deal = "next" if table.game.table.deal else "start"
            table = self.press(table, visitor, deal)
            while table.game.in_round:
                actor = self.actor(table)
                raises = actor == visitor and number % 4
                table = self.press(table, actor, "raise-min" if raises else "fold")
            table = self.press(table, visitor, "leave")
        return table

    def shared_casino(self):
        """Annabel has bet 100 and is to act. Bobbington has bet 200."""
        table = self.open(ANN, "casino", bet="100", seats=2, top=TWO_SEATS)
        return self.press(self.press(table, BOB, "join", "200"), ANN, "start")

    def casino_round(self, member, top, bet="100", place=HERE):
        return self.press(self.open(member, "casino", place, bet=bet, top=top), member, "stand")

    def load(self, table):
        return self.run(live_tables.load, table.table_id)

    def actor(self, table):
        saved = self.load(table)
        return saved.members[saved.game.actor]

    def chips(self, member, guild_id=GUILD):
        """What is in the wallet, and what is at stake."""
        statement = self.do(wallets.statement, guild_id, member.user_id)
        return statement.balance, statement.at_stake

    def grant(self, member, chips, guild_id=GUILD):
        return self.do(adjust_wallet, order(guild_id), member, chips)

    def sql(self, statement, **values):
        run = Connection.rows if statement.startswith("SELECT") else Connection.change
        return self.run(run, text(statement), **values)

    def count(self, name):
        return self.sql(f"SELECT count(*) FROM {name}")[0][0]

    def contents(self):
        """Every row, by table."""
        return {
            name: self.run(Connection.rows, table.select().order_by(*table.primary_key))
            for name, table in metadata.tables.items()
        }

    def differences(self):
        return self.db.run(audit, write=False).differences
