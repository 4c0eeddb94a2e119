"""Those who have left a cash game are rows, and the game plays as if it held them all."""

import pytest
from msgspec.structs import replace

from engine.games.poker.cash.night_screen import night_rows
from engine.store import live_tables
from engine.store.members import ERASED, Member
from engine.tables import privacy
from engine.tables.play_move import play_move
from engine.text.errors import Refused
from tests.support.backend import ANN, BOB, CAT, click
from tests.support.english import rendered

VISITORS = 20


@pytest.fixture
def table(backend):
    opened = backend.press(backend.open(ANN, "holdem", buyin="1000"), BOB, "join")
    return backend.come_and_go(opened, VISITORS)


def whole(backend, table):
    def load(db):
        saved = live_tables.load(db, table.table_id)
        live_tables.load_former_players(db, saved, -1)
        return saved

    return backend.run(load)


def set_aside(backend, table):
    loaded = backend.load(table).members
    return [m for player, m in whole(backend, table).members.items() if player not in loaded]


def account(backend, table, member):
    saved = whole(backend, table)
    return saved.game.night.of(saved.player_of(member.user_id))


def test_a_move_loads_no_more_players_as_more_come_and_go(backend, table):
    before = len(backend.load(table).members)
    table = backend.come_and_go(table, 10, first_id=2_000)
    assert len(backend.load(table).members) == before == 3  # the last visitor's hand is on show
    assert len(whole(backend, table).members) == 2 + VISITORS + 10
    assert backend.differences() == ()


def test_a_result_is_never_drawn_from_only_some_of_them(backend, table):
    assert night_rows(backend.load(table).game) == ()
    assert (
        rendered(night_rows(whole(backend, table).game))[8].label == f"{2 + VISITORS - 15} others"
    )


def test_one_who_comes_back_has_their_account_and_brings_back_their_winnings(backend, table):
    member = max(set_aside(backend, table), key=lambda m: account(backend, table, m).left_with)
    before = account(backend, table, member)
    assert before.left_with > 1000
    table = backend.press(table, member, "join")
    assert table.game.table.stacks[before.owner] == before.left_with
    assert account(backend, table, member).bought == before.bought + before.left_with
    assert member not in set_aside(backend, table)


def test_one_who_was_removed_stays_out_even_after_deleting_their_data(backend):
    table = backend.press(backend.open(ANN, "holdem", buyin="200"), CAT, "join")
    table = backend.press(table, ANN, "remove-1")
    assert set_aside(backend, table) == [CAT]
    for _ in range(2):
        with pytest.raises(Refused, match="removed you"):
            backend.press(table, CAT, "join")
        backend.do(privacy.erase, CAT.user_id)
    assert CAT.name not in str(backend.contents())


def test_deleting_their_data_reaches_a_former_player_and_keeps_the_result_whole(backend, table):
    member, before = set_aside(backend, table)[-1], night_rows(whole(backend, table).game)
    backend.do(privacy.erase, member.user_id)
    rows = backend.sql("SELECT saved FROM former_players")
    assert not any(member.name.encode() in bytes(saved) for (saved,) in rows)
    assert ERASED in backend.load(table).members.values()
    assert night_rows(whole(backend, table).game) == before


def test_one_who_left_before_their_big_blind_owes_it_when_the_blinds_are_lowered(backend):
    debtor = Member(4, "Under the gun")
    table = backend.holdem(ANN, BOB, CAT, debtor, buyin="1000")
    for member in (debtor, CAT):
        table = backend.press(table, member, "leave")
    table = backend.come_and_go(backend.press(table, ANN, "fold"), 2)
    assert debtor in set_aside(backend, table)
    table = backend.press(backend.press(table, ANN, "blinds", "1/2"), ANN, "next")
    while table.game.table.deal.blinds != (1, 2):
        table = backend.press(backend.press(table, backend.actor(table), "fold"), ANN, "next")
    assert account(backend, table, debtor).owes == 8


def test_a_press_that_only_looks_changes_no_row_and_the_rows_go_with_the_table(backend, table):
    rows = backend.sql("SELECT player, saved FROM former_players ORDER BY 1")
    looking = replace(click(table, Member(5, "Manager"), "results"), is_manager=True)
    assert backend.do(play_move, looking).private.name == "results"
    assert backend.sql("SELECT player, saved FROM former_players ORDER BY 1") == rows != []
    backend.run_out_the_clocks()
    assert (backend.count("former_players"), backend.differences()) == (0, ())
