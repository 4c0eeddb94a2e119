"""Every release must open the databases that earlier ones saved, and finish their hands."""

import json
import os
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import chain
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from engine.games.blackjack.casino.seat import CasinoHand, CasinoSeat
from engine.games.blackjack.classroom.round import ClassroomHand
from engine.games.blackjack.simple.round import outcome_against
from engine.games.poker.betting.pots import awards, pots
from engine.games.poker.showdown.round import ShowdownRound
from engine.store import live_tables
from engine.store.admin.audit import audit
from engine.store.admin.copy import copy
from engine.store.db.database import Database
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import open_database, revision_of
from engine.store.history_formats import in_english
from engine.store.members import ERASED, Member
from engine.store.snapshots import FORMAT
from engine.tables import past_rounds
from engine.tables.apply_step import context_for
from engine.tables.chips import collect_daily
from engine.tables.export_data import export_data
from engine.tables.table_state import state_of
from engine.text.languages import english
from tests.fixtures.make_database import choices_at
from tests.support import format_1
from tests.support.backend import ANN, buttons_of
from tests.support.command import croupier
from tests.support.reference import FIXTURES
from tests.support.saved_values import changes, read_values

_TO_GET_ON = ("accept", "decline", "stand", "check", "call", "start", "next", "again", "rebuy")
_TOURNAMENTS = "tournament"  # how their names begin
_FOLDING = ("holdem", "tournament")
_RULES_OF_WINNING = (
    *(outcome_against, ClassroomHand.score, ShowdownRound.outcome),
    *(CasinoHand.result, CasinoHand.payout, CasinoSeat.payout, pots, awards),
)


@pytest.fixture(params=sorted(FIXTURES.glob("database-*.sqlite3")), ids=lambda file: file.stem)
def saved(request, backend, tmp_path):
    """Fills `backend` from a saved database, and returns what its release read from it."""
    file = request.param
    copy(open_database(f"sqlite:///{shutil.copy(file, tmp_path)}"), backend.database)
    saved = SimpleNamespace(**json.loads(file.with_suffix(".json").read_text()))
    saved.verdicts = file.with_suffix(".verdicts.txt")
    backend.now = saved.now
    return saved


def look(db, table_id, now):
    """The table as it is shown, and a member with the choice that gets on with it."""
    saved = live_tables.load(db, table_id)
    context = context_for(db, saved, now)
    offers = {
        choice.name: member
        for player, member in saved.members.items()
        for choice in saved.game.choices(player, context)
        if member != ERASED
    }
    choice = next(name for name in _TO_GET_ON if name in offers)
    return state_of(db, saved, now), offers[choice], choice


def test_each_schema_and_format_has_a_fixture(backend):
    backend.open(ANN, "showdown")
    ((newest,),) = backend.sql("SELECT round FROM history")
    formats, snapshots = set(), set()
    for file in FIXTURES.glob("database-*.sqlite3"):
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
            formats |= {
                json.loads(r)["format"] for (r,) in database.execute("SELECT round FROM history")
            }
            rows = database.execute("SELECT snapshot FROM live_tables")
            snapshots |= {json.loads(snapshot)["format"] for (snapshot,) in rows}
    assert snapshots == set(range(1, FORMAT + 1))
    assert formats == set(range(1, json.loads(newest)["format"] + 1))
    assert all((FIXTURES / f"database-{schema}.sqlite3").exists() for schema in REVISIONS)


def every_round(backend, saved):
    users = dict.fromkeys(user for _, user in saved.owners)
    rounds = [each for user in users for each in backend.run(past_rounds.everywhere, user)]
    return sorted(rounds, key=lambda each: each.id)


def test_every_saved_round_keeps_its_verdict(backend, saved):
    rounds, lines = every_round(backend, saved), []
    assert len(rounds) == backend.count("history")
    assert {each.game for each in rounds} >= {"simple", "classroom", "casino", "showdown", "holdem"}
    for each in rounds:
        told = in_english(each.result)
        lines.append(f"{each.id} {each.game}: {told.verdict}")
        lines += [f"    {row.label}: {row.note}".rstrip() for row in told.rows]
    text = "\n".join(lines) + "\n"
    if os.environ.get("SAVE_SCREENS"):
        saved.verdicts.write_text(text, encoding="utf-8")
    pinned = saved.verdicts.read_text(encoding="utf-8")
    assert text == pinned, "If only the wording is meant to change, run this with SAVE_SCREENS=1."


def test_a_saved_round_is_told_without_judging_it_again(backend, saved, monkeypatch):
    def corrected(*arguments):
        raise AssertionError("Today's rules were asked about a saved round.")

    # A live table's last hand is not a saved round, and the first release's are judged on opening.
    monkeypatch.setattr(past_rounds, "_live_game", lambda db, table_id: None)
    before = [in_english(each.result) for each in every_round(backend, saved)]
    for rule in _RULES_OF_WINNING:
        # The function itself is changed, since a view may have imported it by name.
        monkeypatch.setattr(rule, "__code__", corrected.__code__)
    assert [in_english(each.result) for each in every_round(backend, saved)] == before


def test_net_winnings_from_before_seasons_are_added_up_from_the_ledger(backend, saved):
    nets = Counter()
    for guild_id, user_id, net in backend.sql(
        "SELECT guild_id, user_id, wallet + stake FROM ledger WHERE cause_id IS NOT NULL "
        "AND reason NOT IN ('grant', 'reset', 'last season')"
    ):
        nets[guild_id, user_id] += net
    assert any(nets.values())
    for table in ("season_records", "weekly_nets"):
        rows = backend.sql(f"SELECT guild_id, user_id, sum(net) FROM {table} GROUP BY 1, 2")
        assert Counter({(guild_id, user_id): net for guild_id, user_id, net in rows}) == nets


def test_no_saved_hand_of_holdem_gives_its_seed_away(backend, saved):
    backend.run_out_the_clocks()
    rows = backend.sql("SELECT round FROM history")
    hands = [bytes(row).decode() for (row,) in rows if json.loads(bytes(row))["game"] in _FOLDING]
    seeds = set(re.findall(r'"seed":"(\w+)"', "".join(hands)))
    sent = b"".join(backend.do(export_data, user) for _, user in saved.owners).decode()
    assert seeds
    assert [seed for seed in seeds if seed in sent] == []
    unproved = [e for e in every_round(backend, saved) if e.game == "holdem" and not e.proofs]
    assert {"folded cards" in english(each.why_no_proof) for each in unproved} == {True}


def test_every_saved_value_is_read_as_it_was(backend, saved):
    table_ids = [button["table"] for button in saved.buttons.values()]
    for member in saved.values["members"]:
        for played in member["history"]:
            if played["game"] in _FOLDING:  # their seeds are kept, and no longer given out
                played["proofs"] = [proof for proof in played["proofs"] if "seed" not in proof]
                played["sealed"] = False
    found = backend.do(read_values, table_ids, saved.owners)
    for table_id, table in saved.values["tables"].items():
        if "clocks" not in table:
            pair = format_1.comparable(table, found["tables"][table_id])
            saved.values["tables"][table_id], found["tables"][table_id] = pair
    assert list(changes(saved.values, found)) == []
    for guild_id, user_id in saved.had_daily:
        assert not backend.do(collect_daily, guild_id, Member(user_id, "")).paid


def test_every_table_finishes_a_round_from_its_saved_buttons(backend, saved):
    for name, button in saved.buttons.items():
        if name.startswith(_TOURNAMENTS):
            continue
        if name.endswith("run-out"):
            table = backend.do(
                lambda db, now, n=button["table"]: state_of(db, live_tables.load(db, n), now)
            )
            assert backend.run_out(table).game.table.deal.awarded
            continue
        table, member, choice = backend.do(look, button["table"])
        assert table.game.turn == button["turn"], name
        context = replace(table.context, others_present=True)
        offered = (table.game.choices(player, context) for player in table.members)
        names = {c.name for c in chain(buttons_of(table), *offered)}
        assert names >= set(button["choices"]) >= {choice}, name
        rounds = backend.count("history")
        for _ in range(40):
            backend.run_out(backend.press(table, member, choice))
            if backend.count("history") > rounds:
                break
            table, member, choice = backend.do(look, button["table"])
        assert backend.count("history") > rounds, name
    assert backend.differences() == ()

    backend.run_out_the_clocks()
    assert backend.count("damaged_tables") == 0
    played = every_round(backend, saved)
    assert {proof.mismatch() for each in played for proof in each.proofs} == {None}


def test_every_tournament_keeps_its_buttons_and_pays_out_its_pool(backend, saved):
    for name, button in saved.buttons.items():
        if name.startswith(_TOURNAMENTS):
            table = backend.do(
                lambda db, now, n=button["table"]: state_of(db, live_tables.load(db, n), now)
            )
            assert set(choices_at(table)) >= set(button["choices"]), name
    pools = backend.run(audit).pools
    backend.run_out_the_clocks()
    assert (backend.count("damaged_tables"), backend.differences()) == (0, ())
    assert bool(pools) == any(name.startswith(_TOURNAMENTS) for name in saved.buttons)


def test_the_first_schema_is_audited_and_copied_as_it_is_until_it_is_migrated(tmp_path):
    old = f"sqlite:///{shutil.copy(FIXTURES / 'database-1.sqlite3', tmp_path)}"
    revisions = []
    for words in (["audit"], ["copy", old, f"sqlite:///{tmp_path}/new"], ["migrate"], ["audit"]):
        done = croupier(*words, env={"DATABASE_URL": old})
        assert done.returncode == 0, done.stderr
        revisions.append(revision_of(Database(old)))
    assert revisions == ["1", "1", REVISIONS[-1], REVISIONS[-1]]
