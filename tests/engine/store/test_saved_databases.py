"""Every release must open the databases that earlier ones saved, and finish their hands."""

import json
import shutil
from types import SimpleNamespace

import pytest

from engine.cards.proof import mismatch
from engine.store import live_tables
from engine.store.admin.copy import copy
from engine.store.db.upgrade import REVISIONS, open_database
from engine.store.members import ERASED, Member
from engine.tables import past_rounds
from engine.tables.apply_step import context_for
from engine.tables.chips import collect_daily
from engine.tables.table_state import state_of
from tests.support.backend import buttons_of
from tests.support.reference import ROOT
from tests.support.saved_values import changes, read_values

_TO_GET_ON = ("accept", "decline", "stand", "check", "call", "start", "next", "again", "rebuy")


@pytest.fixture(params=REVISIONS)
def saved(request, backend, tmp_path):
    """Fills `backend` from a saved database, and returns what its release read from it."""
    file = ROOT / "tests" / "fixtures" / f"database-{request.param}.sqlite3"
    copy(open_database(f"sqlite:///{shutil.copy(file, tmp_path)}"), backend.database)
    saved = SimpleNamespace(**json.loads(file.with_suffix(".json").read_text()))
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


def test_every_saved_value_is_read_as_it_was(backend, saved):
    table_ids = [button["table"] for button in saved.buttons.values()]
    assert list(changes(saved.values, backend.do(read_values, table_ids, saved.owners))) == []
    for guild_id, user_id in saved.had_daily:
        assert not backend.do(collect_daily, guild_id, Member(user_id, "")).paid


def test_every_table_finishes_a_round_from_its_saved_buttons(backend, saved):
    for name, button in saved.buttons.items():
        table, member, choice = backend.do(look, button["table"])
        assert table.game.turn == button["turn"], name
        assert {c.name for c in buttons_of(table)} >= set(button["choices"]) >= {choice}, name
        rounds = backend.count("history")
        for _ in range(40):
            backend.press(table, member, choice)
            if backend.count("history") > rounds:
                break
            table, member, choice = backend.do(look, button["table"])
        assert backend.count("history") > rounds, name
    assert backend.differences() == ()

    backend.run_out_the_clocks()
    assert backend.count("damaged_tables") == 0
    played = [
        each for _, user in saved.owners for each in backend.run(past_rounds.everywhere, user)
    ]
    assert {mismatch(proof) for each in played for proof in each.proofs} == {None}
