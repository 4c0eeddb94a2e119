"""A restored database never deals from a seed that it held."""

import random
import re
from contextlib import closing, suppress

import pytest

from engine.games.registry import GAMES
from engine.store import backup_mark
from engine.store.admin.backup import back_up
from engine.store.admin.copy import copy
from engine.store.db.upgrade import open_database
from engine.tables.restore import reseed_if_backup
from engine.terminal import cli
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    LOSING,
    OTHER_CHANNEL,
    WINNING,
    Backend,
    buttons_of,
    screen_of,
)

SETUPS = [
    *((name, {}) for name in GAMES),
    ("classroom", {"deck": "shuffled"}),
    ("classroom", {"deck": "shuffled", "guest": BOB, "seats": 2}),
    ("casino", {"bet": "50"}),
    ("casino", {"bet": "50", "seats": 3}),
    ("showdown", {"guest": BOB}),
    ("holdem", {"buyin": "200"}),
    ("holdem", {"computers": 2}),
]


def restore(backend):
    backend.run(backup_mark.put)
    reseeded = reseed_if_backup(backend.db, backend.now)
    return reseeded, [result.table for result in backend.sweep()]


def secrets_in(backend, table, column):
    rows = backend.sql(f"SELECT {column} FROM {table}")
    return set(re.findall(rb'"(?:seed|key)":"(\w+)"', b"".join(bytes(row[0]) for row in rows)))


def play(backend, table, dice, steps):
    for _ in range(steps):
        names = [choice.name for choice in buttons_of(table) if not choice.private]
        if not names:
            break
        (name,) = dice.choices(names, [0.05 if n in {"leave", "decline"} else 1 for n in names])
        for member in dice.sample([ANN, BOB, CAT], 3):
            with suppress(Refused):
                table = backend.press(table, member, name, "50")
                break
    return table


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("steps", [0, 1, 2, 3, 5, 8, 13, 21])
@pytest.mark.parametrize(("game", "options"), SETUPS, ids=str)
def test_no_game_deals_from_a_seed_that_it_held(backend, game, options, steps):
    dice = random.Random(steps)
    table = play(backend, backend.open(ANN, game, **options), dice, steps)
    if table.closed:
        return
    held, rounds = secrets_in(backend, "live_tables", "snapshot"), backend.count("history")
    assert held
    reseeded, (after,) = restore(backend)
    assert (reseeded.tables, reseeded.called_off) == (1, table.game.in_round)
    assert (after.game.in_round, backend.count("history")) == (False, rounds)
    assert screen_of(after).status
    backend.sql("DELETE FROM history")
    play(backend, after, dice, 25)
    backend.run_out_the_clocks()
    assert not held & secrets_in(backend, "history", "round")
    assert backend.count("damaged_tables") == 0


def test_a_blackjack_round_is_refunded_with_its_insurance_and_its_table_closes(backend):
    table = backend.open(ANN, "casino", bet="100", top="TS AH 6S 8H")
    backend.press(table, ANN, "insure")
    assert backend.chips(ANN) == (850, 150)
    _, (after,) = restore(backend)
    assert (backend.chips(ANN), after.closed, after.notice) == ((1000, 0), True, "called off")


def test_holdem_keeps_its_seats_and_stacks_as_at_the_deal_and_repays_a_leaver(backend):
    table = backend.holdem(ANN, BOB, CAT, buyin="200")
    raiser = backend.actor(table)
    table = backend.press(table, raiser, "raise", "50")
    backend.press(table, raiser, "leave")
    _, (after,) = restore(backend)
    assert sorted(map(backend.chips, (ANN, BOB, CAT))) == [(800, 200), (800, 200), (1000, 0)]
    assert (backend.chips(raiser), after.notice) == ((1000, 0), "called off")
    stayer = next(member for member in (ANN, BOB) if member != raiser)
    assert backend.press(after, stayer, "start").notice is None


def test_no_button_from_before_deals_a_deck_whose_commitment_it_did_not_show(backend):
    table = backend.press(backend.casino_round(ANN, WINNING), ANN, "cut", "my phrase")
    _, (after,) = restore(backend)
    assert (after.notice, after.game.next_deck.cuts) == ("restored", ())
    assert after.game.next_deck.commitment != table.game.next_deck.commitment
    with pytest.raises(Refused, match="moved on"):
        backend.press(table, ANN, "again")


def test_the_teaching_order_keeps_its_place(backend):
    tables = [backend.open(ANN, "classroom"), backend.open(BOB, "classroom")]
    tables = [
        backend.press(backend.press(t, m, "stand"), m, "stand")
        for t, m in zip(tables, (ANN, BOB), strict=True)
    ]
    expected = backend.press(tables[1], BOB, "again").game.round.hands
    after = next(t for t in restore(backend)[1] if t.table_id == tables[0].table_id)
    assert backend.press(after, ANN, "again").game.round.hands == expected


def test_a_damaged_table_does_not_stop_the_rest(backend):
    torn = backend.open(ANN, "casino", bet="100", top=LOSING)
    backend.open(ANN, "casino", OTHER_CHANNEL, bet="100", top=LOSING)
    backend.sql("UPDATE live_tables SET snapshot = :s WHERE id = :id", s=b"{", id=torn.table_id)
    assert (restore(backend)[0].called_off, backend.chips(ANN)) == (1, (1000, 0))


def test_a_backup_is_called_off_once_even_by_way_of_a_copy(backend, tmp_path):
    with closing(Backend(open_database(f"sqlite:///{tmp_path / 'live'}"))) as live:
        live.shared_casino()
        back_up(live.database, tmp_path / "saved")
        assert reseed_if_backup(live.db, live.now) is None
    copy(open_database(f"sqlite:///{tmp_path / 'saved'}"), backend.database)
    assert reseed_if_backup(backend.db, backend.now).called_off == 1
    assert reseed_if_backup(backend.db, backend.now) is None


def test_the_command_does_it_for_any_database(backend, url, monkeypatch, capsys, tmp_path):
    backend.shared_casino()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", url)
    assert cli.run(["restored"], default=None) == 0
    assert "Rounds called off and refunded: 1." in capsys.readouterr().out
    assert (backend.chips(BOB), backend.run(backup_mark.is_set)) == ((1000, 0), False)
