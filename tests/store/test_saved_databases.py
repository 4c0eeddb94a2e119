"""Every release must open the databases that earlier ones saved, and finish their hands."""

import json
import shutil
from types import SimpleNamespace

import pytest

from engine.proof import mismatch
from engine.store import history, steps, tables, views, wallets
from engine.store.copying import copy
from engine.store.members import ERASED, Member
from engine.store.upgrade import REVISIONS, open_database
from tests.support.reference import ROOT
from tests.support.saved_values import changes, read_values

_TO_GET_ON = ("accept", "decline", "stand", "check", "call", "start", "next", "again", "rebuy")


@pytest.fixture(params=REVISIONS)
def saved(request, hall, tmp_path):
    """Fills `hall` from a saved database, and returns what its release read from it."""
    file = ROOT / "tests" / "fixtures" / f"database-{request.param}.sqlite3"
    copy(open_database(f"sqlite:///{shutil.copy(file, tmp_path)}"), hall.database)
    saved = SimpleNamespace(**json.loads(file.with_suffix(".json").read_text()))
    hall.now = saved.now
    return saved


def look(tx, table_id, now):
    """The table as it is shown, and a member with the choice that gets on with it."""
    table = tables.load(tx, table_id)
    context = steps.context(tx, table, now)
    offers = {
        choice.name: member
        for player, member in table.members.items()
        for choice in table.game.choices(player, context)
        if member != ERASED
    }
    choice = next(name for name in _TO_GET_ON if name in offers)
    return views.view(tx, table, now), offers[choice], choice


def test_every_saved_value_is_read_as_it_was(hall, saved):
    table_ids = [button["table"] for button in saved.buttons.values()]
    assert list(changes(saved.values, hall.do(read_values, table_ids, saved.owners))) == []
    for guild_id, user_id in saved.had_daily:
        assert not hall.do(wallets.collect_daily, guild_id, Member(user_id, "")).paid


def test_every_table_finishes_a_round_from_its_saved_buttons(hall, saved):
    for name, button in saved.buttons.items():
        view, member, choice = hall.do(look, button["table"])
        assert view.turn == button["turn"], name
        assert {c.name for c in view.buttons} >= set(button["choices"]) >= {choice}, name
        rounds = hall.count("history")
        for _ in range(40):
            hall.press(view, member, choice)
            if hall.count("history") > rounds:
                break
            view, member, choice = hall.do(look, button["table"])
        assert hall.count("history") > rounds, name
    assert hall.differences() == ()

    hall.run_out_the_clocks()
    assert hall.count("damaged_tables") == 0
    played = [each for _, user in saved.owners for each in hall.run(history.everywhere, user)]
    assert {mismatch(proof) for each in played for proof in each.proofs} == {None}
