"""Many members, servers and channels at once, with everything that can happen to them."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from engine.games import registry
from engine.store import seasons, wallets
from engine.store.live_tables import load
from engine.store.members import ERASED, Member
from engine.store.schema import DAY, metadata
from engine.tables import privacy, seeds
from engine.tables.apply_step import context_for
from engine.tables.chips import collect_daily
from engine.tables.open_table import open_table
from engine.tables.play_move import play_move
from engine.tables.restore import load_safe
from engine.tables.table_state import state_of
from engine.text.errors import Refused
from tests.support.backend import (
    DM,
    GUILD,
    HERE,
    OTHER_CHANNEL,
    OTHER_GUILD,
    OTHER_SERVER,
    buttons_of,
    change_settings,
    click,
    request,
    seeded_secrets,
)

MEMBERS = [Member(800_000_000_000_000_000 + n, f"member{n}") for n in range(7)]
COMMANDS = [
    ("simple", {}),
    ("classroom", {"deck": "shuffled", "seats": 3}),
    ("classroom", {"guest": True}),
    ("showdown", {}),
    ("showdown", {"guest": True}),
    ("casino", {"bet": "50"}),
    ("casino", {"bet": "half"}),
    ("casino", {"bet": "100", "seats": 3}),
    ("casino", {"bet": "25", "seats": 5}),
    ("holdem", {"buyin": "200"}),
    ("holdem", {"buyin": "300"}),
    ("holdem", {"computers": 2}),
    ("omaha", {"buyin": "200"}),
    ("omaha", {"computers": 1}),
    ("tournament", {"buyin": "50", "starts": "1m"}),
]

members, guilds = st.sampled_from(MEMBERS), st.sampled_from([GUILD, OTHER_GUILD])
# One seed makes many choices: drawing each would cost more than playing it.
dice = st.randoms(use_true_random=True)


class Crowd(RuleBasedStateMachine):
    def __init__(self, backend, seen, monkeypatch):
        super().__init__()
        self.backend, self.seen, self.monkeypatch = backend, seen, monkeypatch
        self.sent = []  # every job that Discord might deliver again
        self.breaks = {}
        for name in metadata.tables.keys() - {"marker_key"}:
            backend.sql(f"DELETE FROM {name}")

    @initialize(dice=dice)
    def open_some_tables(self, dice):
        self.monkeypatch.setattr(seeds, "new_seed", seeded_secrets(dice.random()))
        self.backend.holdem(*dice.sample(MEMBERS, 3), place=OTHER_CHANNEL, buyin="200")
        host, *others = dice.sample(MEMBERS, 3)
        lobby = self.backend.open(host, "tournament", OTHER_SERVER, buyin="50", late=1)
        for member in others:
            self.backend.press(lobby, member, "join")
        self.backend.press(lobby, host, "start")
        for _ in range(6):
            self.command(dice)

    @rule(dice=dice)
    def command(self, dice):
        game, options = dice.choice(COMMANDS)
        member, guest = dice.sample(MEMBERS, 2)
        options = options | ({"guest": guest} if "guest" in options else {})
        place = dice.choice([HERE, HERE, OTHER_CHANNEL, OTHER_SERVER, OTHER_SERVER, DM])
        self.send(open_table, request(member, game, place, **options))

    @rule(dice=dice)
    def play_a_while(self, dice):
        self.command(dice)
        for (table_id,) in self.backend.sql("SELECT id FROM live_tables ORDER BY id")[-6:]:
            for _ in range(dice.randrange(6)):
                self.press_something(table_id, dice)

    @rule(dice=dice)
    def redeliver(self, dice):
        # Those of tables that are long gone are for the front end to drop.
        live = {table_id for (table_id,) in self.backend.sql("SELECT id FROM live_tables")}
        recent = [(j, m) for j, m in self.sent[-16:] if getattr(m, "table_id", m.id) in live]
        # Any job at all resets a wallet that is left over from an ended season.
        for guild_id, number in self.backend.sql("SELECT guild_id, number - 1 FROM seasons"):
            ended = self.backend.run(seasons.load, guild_id, number)
            self.backend.do(wallets.reset_some, ended, len(MEMBERS))
        for _, message in recent:  # and any job makes a table safe after a restart
            self.backend.do(load_safe, getattr(message, "table_id", message.id))
        before = self.backend.contents()
        for job, message in dice.sample(recent, len(recent)):
            self.backend.do(job, message)
        assert self.backend.contents() == before

    @rule(seconds=st.sampled_from([1, 20, 60, 60, 300, 600, DAY]))
    def time_passes(self, seconds):
        self.seen["timeouts"] += len(self.backend.sweep(after=seconds))

    @rule(seconds=st.sampled_from([0, 100, DAY]))
    def restart(self, seconds):
        self.backend.restart(after=seconds)

    @rule(member=members, guild_id=guilds, chips=st.sampled_from([None, 1, 2000]))
    def grant_and_collect(self, member, guild_id, chips):
        self.backend.grant(member, chips, guild_id)
        self.send(lambda db, who, now: collect_daily(db, guild_id, who, now), member, False)

    @rule(guild_id=guilds, hits=st.booleans(), most=st.sampled_from([60, 5000]))
    def change_settings(self, guild_id, hits, most):
        self.backend.run(
            change_settings,
            guild_id,
            hits_soft_17=hits,
            max_bet=most,
            chips=most > 60 or hits,
        )

    @rule(place=st.sampled_from([HERE, OTHER_SERVER]))
    def end_a_season(self, place):
        self.backend.set_seasons("manual", place)
        with suppress(Refused):
            self.backend.end_season(place)

    @rule()
    def settle_seasons(self):
        self.backend.settle_seasons()

    @rule(member=members, erase=st.booleans())
    def withdraw(self, member, erase):
        if erase:
            self.seen["deletions at a table"] += any(
                self.backend.chips(member, g)[1] for g in (GUILD, OTHER_GUILD)
            )
            self.backend.do(privacy.erase, member.user_id)
            assert str(member.user_id) not in repr(self.backend.contents())
            self.sent.clear()
        else:
            self.backend.now += 1
            self.breaks[member.user_id] = (
                self.backend.now,
                self.backend.do(privacy.exclude, member.user_id, 1),
            )
            self.backend.now += 1

    @invariant()
    def the_audit_is_clean_and_nothing_was_set_aside(self):
        assert self.backend.differences() == ()
        assert self.backend.count("damaged_tables") == 0

    def teardown(self):
        self.backend.run_out_the_clocks()
        self.the_audit_is_clean_and_nothing_was_set_aside()
        assert self.backend.count("seats") == 0
        self.backend.settle_seasons()
        assert self.backend.sql("SELECT number FROM seasons WHERE due_at IS NOT NULL") == []
        assert self.backend.sql("SELECT user_id FROM season_records WHERE chips < 0") == []
        bets = "SELECT user_id, at FROM ledger WHERE wallet < 0 AND stake > 0"
        for user_id, at in self.backend.sql(bets):
            start, end = self.breaks.get(user_id, (0, 0))
            assert not start < at < end
        self.seen.update(game for (game,) in self.backend.sql("SELECT game FROM stats"))
        self.seen.update(reason for (reason,) in self.backend.sql("SELECT reason FROM ledger"))

    def press_something(self, table_id, dice):
        def look(db, now):
            saved = load(db, table_id)
            context = context_for(db, saved, now)
            offers = [
                (member, choice)
                for player, member in saved.members.items()
                for choice in saved.game.choices(player, context)
                if member != ERASED and (choice.line < 8 or dice.random() < 0.2)
            ]
            return state_of(db, saved, now), offers

        table, offers = self.backend.do(look)
        if buttons_of(table):
            joins = [choice for choice in buttons_of(table) if choice.name == "join"]
            anyone = (dice.choice(MEMBERS), dice.choice(joins or buttons_of(table)))
            member, choice = dice.choice([*offers, anyone])
            typed = dice.choice(["20", "50", "half", "all", "-1"]) if choice.prompt else None
            for _ in range(dice.choice([1, 1, 1, 2])):
                self.send(play_move, click(table, member, choice.name, typed))

    def send(self, job, message, redeliverable=True):
        try:
            outcome = self.backend.do(job, message)
        except Refused:
            return
        if redeliverable and getattr(outcome, "private", None) is None:
            self.sent.append((job, message))


@pytest.mark.parametrize(("url", "crowds"), [("sqlite", 16), ("postgresql", 6)], indirect=["url"])
def test_the_books_stay_clean_whatever_a_crowd_does(backend, crowds, monkeypatch):
    seen = Counter()
    wanted = {*registry.GAMES, "timeouts", "deletions at a table"}
    wanted |= {"bet", "double", "payout", "refund", "buy-in", "hand", "cash-out", "daily", "grant"}
    wanted |= {"season", "last season"}
    # What a seed draws varies with the modules that are loaded, so go on until all has been seen.
    for number in range(8):
        run_state_machine_as_test(
            seed(number)(lambda: Crowd(backend, seen, monkeypatch)),
            settings=settings(max_examples=crowds, stateful_step_count=50, phases=[Phase.generate]),
        )
        if wanted <= set(+seen):
            break
    assert wanted - set(+seen) == set()
