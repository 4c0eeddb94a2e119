from functools import partial

import pytest
from msgspec.structs import replace

from engine.games.blackjack.casino.game import Casino
from engine.games.game import Action
from engine.games.screen import Prompt
from engine.store import live_tables
from engine.store.members import Place
from engine.tables import server_settings
from engine.tables.open_table import Opened, open_table
from engine.tables.play_move import play_move
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    HERE,
    LOSING,
    NOON,
    OTHER_CHANNEL,
    OTHER_SERVER,
    WINNING,
    change_settings,
    click,
    request,
)
from tests.support.together import together

LOW = "2S 2H 3S 3H 2D 2C"


def test_a_command_brings_back_the_hand_in_progress(backend):
    first = backend.open(ANN, "casino", bet="100", top=LOSING)
    again = backend.do(open_table, request(ANN, "holdem", buyin="500"))
    assert again.brought_back
    assert (again.table.table_id, again.table.game) == (first.table_id, first.game)
    assert backend.chips(ANN) == (900, 100)


def test_other_members_and_channels_are_independent(backend):
    for member, place in ((ANN, HERE), (BOB, HERE), (ANN, OTHER_CHANNEL), (ANN, OTHER_SERVER)):
        backend.open(member, "simple", place, top=LOW)
    assert backend.count("live_tables") == 4


def test_a_hand_that_ends_on_the_deal_locks_nobody_out(backend):
    first = backend.open(ANN, "casino", bet="100", top="AS TH KS QH")
    assert backend.open(ANN, "simple").table_id != first.table_id


def test_a_redelivered_command_changes_nothing(backend):
    for command in (request(ANN, "casino", bet="100", top=LOSING), request(ANN, "simple")):
        backend.do(open_table, command)
        before = backend.contents()
        assert backend.do(open_table, command) is None
        assert backend.contents() == before


def test_commands_at_the_same_moment_take_one_seat(backend):
    commands = [request(ANN, "classroom") for _ in range(4)]
    outcomes = together(
        backend.database, [partial(open_table, request=c, now=NOON) for c in commands]
    )
    assert all(isinstance(outcome, Opened | Refused) for outcome in outcomes)
    assert (backend.count("live_tables"), backend.count("seats")) == (1, 1)


@pytest.mark.parametrize("choice", ["join", "accept", "again"])
def test_a_member_who_sits_elsewhere_in_the_channel_cannot_sit_down(backend, choice):
    table = {
        "join": lambda: backend.open(BOB, "holdem", buyin="200"),
        "accept": lambda: backend.open(BOB, "showdown", guest=ANN),
        "again": lambda: backend.casino_round(ANN, WINNING),
    }[choice]()
    backend.open(ANN, "classroom", seats=2)
    before = backend.contents()
    with pytest.raises(Refused, match="already have a game"):
        backend.press(table, ANN, choice)
    assert backend.contents() == before


def test_a_bystanders_click_changes_nothing_and_stores_nothing_of_them(backend):
    table = backend.open(ANN, "casino", bet="100", top=LOSING)
    before = backend.contents()
    outcome = backend.do(play_move, click(table, BOB, "hit"))
    assert ("not in this game" in str(outcome.private), outcome.redraw) == (True, False)
    assert backend.contents() == before


def test_a_doubled_hit_draws_one_card_and_redraws(backend):
    table = backend.open(ANN, "simple", top=LOW)
    after = backend.press(table, ANN, "hit")
    second = backend.do(play_move, click(table, ANN, "hit"))
    assert "already moved on" in str(second.private)
    assert (second.redraw, second.table.game) == (True, after.game)


def test_a_redelivered_join_does_not_seat_a_member_who_has_left(backend):
    table = backend.open(ANN, "holdem", buyin="200")
    join = click(table, BOB, "join")
    backend.do(play_move, join)
    backend.press(table, BOB, "leave")
    backend.restart()
    assert backend.do(play_move, join) is None
    assert backend.chips(BOB) == (1000, 0)


def test_a_redelivered_cut_in_a_tournament_does_not_replace_a_later_one(backend):
    table = backend.press(backend.open(ANN, "tournament"), BOB, "join")
    table = backend.press(table, ANN, "start")
    table = backend.press(table, backend.actor(table), "fold")
    first = click(table, ANN, "cut", "first")
    backend.do(play_move, first)
    backend.press(table, ANN, "cut", "second")
    assert backend.do(play_move, first) is None


def test_two_bets_at_the_same_moment_both_count(backend):
    table = backend.open(ANN, "casino", bet="100", seats=3)
    joins = [click(table, BOB, "join", "200"), click(table, CAT, "join", "300")]
    together(backend.database, [partial(play_move, click=join, now=NOON) for join in joins])
    assert [backend.chips(member) for member in (BOB, CAT)] == [(800, 200), (700, 300)]


def test_a_hand_goes_on_after_a_restart(backend):
    table = backend.open(ANN, "casino", bet="100", top=WINNING)
    backend.restart(after=60)
    backend.press(table, ANN, "stand")
    assert backend.chips(ANN) == (1100, 0)


def test_a_button_from_a_closed_table_or_another_channel_is_refused(backend):
    table = backend.open(ANN, "simple", top=LOW)
    with pytest.raises(Refused, match="has closed"):
        backend.press(replace(table, channel_id=OTHER_CHANNEL.channel_id), ANN, "hit")
    backend.run_out_the_clocks()
    with pytest.raises(Refused, match="has closed"):
        backend.press(table, ANN, "hit")


def test_prompts_and_private_answers_change_nothing(backend):
    table = backend.holdem(ANN, BOB, buyin="200")
    before, actor = backend.contents(), backend.actor(table)
    assert isinstance(backend.do(play_move, click(table, actor, "raise")).private, Prompt)
    assert isinstance(backend.do(play_move, click(table, actor, "cards")).private, Action)
    assert backend.contents() == before


def test_a_game_whose_books_do_not_add_up_moves_no_chips(backend, monkeypatch):
    table = backend.open(ANN, "casino", bet="100", top=WINNING)
    monkeypatch.setattr(Casino, "_payouts", lambda game: ())
    with pytest.raises(RuntimeError, match="do not add up"):
        backend.press(table, ANN, "stand")
    assert backend.chips(ANN) == (900, 100)


def test_settings_never_alter_a_hand_in_progress(backend):
    # The dealer has a soft 17, and would draw to 21.
    table = backend.open(ANN, "casino", bet="100", seats=2, top="5S 6H 6S AH 7D 4D")
    table = backend.press(table, ANN, "start")
    changes = {"chips": False, "max_bet": 10, "turn_seconds": 15, "channels": (1,)}
    backend.run(change_settings, GUILD, hits_soft_17=True, **changes)
    assert all(woken.table.game == table.game for woken in backend.sweep(after=59))
    table = backend.press(table, ANN, "double")
    assert backend.chips(ANN) == (1200, 0)
    with pytest.raises(server_settings.WrongChannel):
        backend.press(table, ANN, "again")


def test_games_start_only_in_the_listed_channels_and_their_threads(backend):
    backend.run(change_settings, GUILD, channels=(HERE.channel_id,))
    for place in (HERE, Place(GUILD, 77, parent_id=HERE.channel_id), OTHER_SERVER):
        backend.open(ANN, "simple", place)
    with pytest.raises(server_settings.WrongChannel):
        backend.open(ANN, "simple", OTHER_CHANNEL)


def test_a_servers_default_game_is_the_one_dealt(backend):
    backend.run(change_settings, GUILD, blackjack="classroom")
    opened = backend.do(open_table, replace(request(ANN, "simple"), game=None))
    assert backend.load(opened.table).game.name == "classroom"


@pytest.mark.parametrize("finder", ["click", "command"])
def test_a_game_that_reads_but_cannot_be_played_is_refunded_at_once(backend, finder):
    table = backend.open(ANN, "casino", bet="100", top=LOSING)

    def break_it(db, now):
        saved = live_tables.load(db, table.table_id)
        saved.game = replace(saved.game, round=replace(saved.game.round, seats=()))
        live_tables.save(db, saved, now)

    backend.do(break_it)
    found = backend.press(table, ANN, "stand") if finder == "click" else backend.open(ANN, "simple")
    assert found.game is None
    assert (backend.chips(ANN), backend.differences()) == ((1000, 0), ())
