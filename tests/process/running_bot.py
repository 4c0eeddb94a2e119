"""A running bot, its stand-in for Discord and its database, as a test sees them."""

import asyncio
import math
import re
import sqlite3
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from engine.store import live_tables
from engine.store.admin.audit import audit
from engine.store.db.connection import Connection
from engine.store.db.database import Database
from engine.tables.table_state import state_of
from tests.support.loopback import until

A_LONG_WAIT = 1000  # seconds: more than any table waits for anything
_CARD = re.compile("(?:10|[2-9JQKA])[♠♥♦♣]")


def choices(message):
    """The custom id of each button, by the name of its choice."""
    return {custom_id.split(":")[-1]: custom_id for custom_id in message.buttons.values()}


def table_id(message):
    return int(next(iter(message.buttons.values())).split(":")[1])


def turn(message):
    return int(next(iter(message.buttons.values())).split(":")[2])


def press(member, message, choice):
    return member.click(message, custom_id=choices(message)[choice])


def cards_on(message):
    return set(_CARD.findall(message.text))


async def seat_from(exchange):
    """The private seat that a command, Join or My cards brings, as its answer or after it."""
    await exchange
    return exchange.message if exchange.ephemeral else await exchange.followup()


class RunningBot:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self.url = bot.env["DATABASE_URL"]
        self.database = Database(self.url)
        self.seats = {}  # the newest of each member

    async def classroom(self, channel=None):
        """A member and their hand from the fixed deck, in which Shuffle and Stand are open."""
        ann = self.discord.member("ann")
        channel = channel or self.discord.guild().channel()
        return ann, (await ann.slash(channel, "blackjack", rules="classroom")).message

    async def casino(self, channel=None):
        """A member with 100 chips on a hand that Stand will end."""
        channel = channel or self.discord.guild().channel()
        while True:
            ann = self.discord.member("ann")
            table = (await ann.slash(channel, "blackjack", bet="100")).message
            if "stand" in choices(table):
                return ann, table

    async def holdem(self, channel=None):
        """Two members with 200 chips each in a hand. The first is to act."""
        channel = channel or self.discord.guild().channel()
        ann, bob = self.discord.member("ann"), self.discord.member("bob")
        opening = ann.slash(channel, "poker", buyin="200")
        self.seats[ann] = await seat_from(opening)
        table = opening.message
        self.seats[bob] = await seat_from(press(bob, table, "join"))
        await press(ann, table, "start")
        await self.all_show(table, ann, bob)
        return (bob, ann, table) if self.saved(table).game.actor else (ann, bob, table)

    async def reopen_seat(self, member, table):
        self.seats[member] = await seat_from(press(member, table, "cards"))
        return self.seats[member]

    async def offers(self, member, choice):
        """Waits until the member's seat has brought itself up to date, and offers this."""
        seat = self.seats[member]
        await until(lambda: choice in choices(seat) and turn(seat) == self.saved(seat).game.turn)

    async def play(self, member, choice):
        await self.offers(member, choice)
        return await press(member, self.seats[member], choice)

    async def all_show(self, table, *members):
        """Waits until the public message and these members' seats all show the present turn."""
        messages = [table, *(self.seats[member] for member in members)]
        await until(lambda: set(map(turn, messages)) == {self.saved(table).game.turn})

    def refuse_edits(self, channel, code=50001):
        """Leaves a click's answer as the only way to change a message there."""
        return [
            self.discord.fail(route, code, times=math.inf, channel=channel)
            for route in ("edit_reply", "edit")
        ]

    async def knows_shown(self, message):
        """Waits until the database has heard that the message is up to date."""
        await until(lambda: (saved := self.saved(message)).shown == saved.version)

    async def catches_up(self, message):
        """Lets enough time pass for the sweeper to show a move, and waits until it has."""
        self.discord.skip(live_tables.REDRAW_SECONDS)
        await until(lambda: turn(message) == self.saved(message).game.turn)

    async def runs_out(self, *members):
        """Lets clock after clock run out, until these members have nothing at stake."""
        await until(lambda: self.discord.skip(A_LONG_WAIT) or not any(map(self.stake, members)))

    async def idles(self, seconds):
        """Skips time and lets a few sweeps come round, for a test that nothing happens."""
        self.discord.skip(seconds)
        await asyncio.sleep(0.3)

    def saved(self, message):
        return self.read(lambda db: live_tables.load(db, table_id(message), lock=False))

    def saved_state(self, number):
        """A table as the bot would show it. Only while the bot is stopped: this takes locks."""
        return self.read(lambda db: state_of(db, live_tables.load(db, number), 0), write=True)

    def balance(self, member):
        return self.sql(f"SELECT balance FROM wallets WHERE user_id = {member.id}")[0][0]

    def stake(self, member):
        return self.sql(f"SELECT sum(stake) FROM seats WHERE user_id = {member.id}")[0][0] or 0

    def rounds(self, member):
        return self.sql(f"SELECT count(*) FROM history WHERE user_id = {member.id}")[0][0]

    def audit(self):
        return self.read(audit)

    def read(self, job, *, write=False):
        with closing(Connection(self.database)) as db:
            return db.run(job, write=write)

    def sql(self, statement):
        with self._connect() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def locked(self):
        """As a careless script would leave it: readable, but with every move waiting."""
        lock = "BEGIN; LOCK TABLE live_tables, wallets IN EXCLUSIVE MODE"
        with self._connect() as connection:
            connection.execute("BEGIN IMMEDIATE" if self.database.path else lock)
            yield

    @contextmanager
    def full_disk(self):
        """No file of the bot's can grow past one page, which is enough for its log."""
        if not hasattr(psutil, "RLIMIT_FSIZE"):
            pytest.skip("needs a file-size limit on another process")
        process = psutil.Process(self.bot.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, limits[1]))
        try:
            yield
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, limits)

    async def check(self, channel=None):
        """What must hold after any fault."""
        ann, table = await self.casino(channel)
        await press(ann, table, "stand")
        assert "again" in choices(table)
        assert self.audit().differences == ()
        assert "Traceback" not in self.bot.log, self.bot.log

    def _connect(self):
        if self.database.path:
            return closing(sqlite3.connect(self.database.path, timeout=30, isolation_level=None))
        return closing(psycopg.connect(self.url, autocommit=True))
