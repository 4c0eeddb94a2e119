from functools import partial
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from engine.games.blackjack.casino.game import Casino
from engine.games.game import Wait
from engine.games.screen import Prompt, Screen
from engine.store import guild_settings, live_tables
from engine.store.members import Place
from engine.tables import open_table, play_move
from engine.text.errors import Refused
from tests.support.backend import (
    ABROAD,
    ANN,
    BOB,
    CAT,
    GUILD,
    HERE,
    LOSING,
    NEXT_DOOR,
    NOON,
    WINNING,
    click,
    request,
)
from tests.support.together import together

LOW = "2S 2H 3S 3H 2D 2C"


def test_a_command_brings_back_the_hand_in_progress(backend):
    first = backend.open(ANN, "casino", bet="100", top=LOSING)
    again = backend.do(open_table.open_table, request(ANN, "holdem", buyin="500"))
    assert again.brought_back
    assert (again.view.table_id, again.view.screen) == (first.table_id, first.screen)
    assert backend.chips(ANN) == (900, 100)


def test_other_members_and_channels_are_independent(backend):
    for member, place in ((ANN, HERE), (BOB, HERE), (ANN, NEXT_DOOR), (ANN, ABROAD)):
        backend.open(member, "simple", place, top=LOW)
    assert backend.count("live_tables") == 4


def test_a_hand_that_ends_on_the_deal_locks_nobody_out(backend):
    first = backend.open(ANN, "casino", bet="100", top="AS TH KS QH")
    assert backend.open(ANN, "simple").table_id != first.table_id


def test_a_redelivered_command_changes_nothing(backend):
    for command in (request(ANN, "casino", bet="100", top=LOSING), request(ANN, "simple")):
        backend.do(open_table.open_table, command)
        before = backend.contents()
        assert backend.do(open_table.open_table, command) is None
        assert backend.contents() == before


def test_commands_at_the_same_moment_take_one_seat(backend):
    commands = [request(ANN, "classroom") for _ in range(4)]
    outcomes = together(
        backend.database, [partial(open_table.open_table, request=c, now=NOON) for c in commands]
    )
    assert all(isinstance(outcome, open_table.Opened | Refused) for outcome in outcomes)
    assert (backend.count("live_tables"), backend.count("seats")) == (1, 1)


@pytest.mark.parametrize("choice", ["join", "accept", "again"])
def test_a_member_who_sits_elsewhere_in_the_channel_cannot_sit_down(backend, choice):
    view = {
        "join": lambda: backend.open(BOB, "holdem", buyin="200"),
        "accept": lambda: backend.open(BOB, "showdown", guest=ANN),
        "again": lambda: backend.casino_round(ANN, WINNING),
    }[choice]()
    backend.open(ANN, "classroom", seats=2)
    before = backend.contents()
    with pytest.raises(Refused, match="already have a game"):
        backend.press(view, ANN, choice)
    assert backend.contents() == before


def test_a_bystanders_click_changes_nothing_and_stores_nothing_of_them(backend):
    view = backend.open(ANN, "casino", bet="100", top=LOSING)
    before = backend.contents()
    outcome = backend.do(play_move.play, click(view, BOB, "hit"))
    assert ("not in this game" in str(outcome.private), outcome.repaint) == (True, False)
    assert backend.contents() == before


def test_a_doubled_hit_draws_one_card_and_repaints(backend):
    view = backend.open(ANN, "simple", top=LOW)
    after = backend.press(view, ANN, "hit")
    second = backend.do(play_move.play, click(view, ANN, "hit"))
    assert "already moved on" in str(second.private)
    assert (second.repaint, second.view.screen) == (True, after.screen)


def test_a_redelivered_join_does_not_seat_a_member_who_has_left(backend):
    view = backend.open(ANN, "holdem", buyin="200")
    join = click(view, BOB, "join")
    backend.do(play_move.play, join)
    backend.press(view, BOB, "leave")
    backend.restart()
    assert backend.do(play_move.play, join) is None
    assert backend.chips(BOB) == (1000, 0)


def test_two_bets_at_the_same_moment_both_count(backend):
    view = backend.open(ANN, "casino", bet="100", seats=3)
    joins = [click(view, BOB, "join", "200"), click(view, CAT, "join", "300")]
    together(backend.database, [partial(play_move.play, click=join, now=NOON) for join in joins])
    assert [backend.chips(member) for member in (BOB, CAT)] == [(800, 200), (700, 300)]


def test_a_hand_goes_on_after_a_restart(backend):
    view = backend.open(ANN, "casino", bet="100", top=WINNING)
    backend.restart(after=60)
    backend.press(view, ANN, "stand")
    assert backend.chips(ANN) == (1100, 0)


def test_a_button_from_a_closed_table_or_another_channel_is_refused(backend):
    view = backend.open(ANN, "simple", top=LOW)
    with pytest.raises(Refused, match="has closed"):
        backend.press(replace(view, channel_id=NEXT_DOOR.channel_id), ANN, "hit")
    backend.run_out_the_clocks()
    with pytest.raises(Refused, match="has closed"):
        backend.press(view, ANN, "hit")


def test_prompts_and_private_answers_change_nothing(backend):
    view = backend.holdem(ANN, BOB, buyin="200")
    before, actor = backend.contents(), backend.actor(view)
    assert isinstance(backend.do(play_move.play, click(view, actor, "raise")).private, Prompt)
    assert isinstance(backend.do(play_move.play, click(view, actor, "cards")).private, Screen)
    assert backend.contents() == before


def test_a_game_whose_books_do_not_add_up_moves_no_chips(backend, monkeypatch):
    view = backend.open(ANN, "casino", bet="100", top=WINNING)
    monkeypatch.setattr(Casino, "_payouts", lambda game: ())
    with pytest.raises(RuntimeError, match="do not add up"):
        backend.press(view, ANN, "stand")
    assert backend.chips(ANN) == (900, 100)


def test_settings_never_alter_a_hand_in_progress(backend):
    # The dealer has a soft 17, and would draw to 21.
    view = backend.open(ANN, "casino", bet="100", seats=2, top="5S 6H 6S AH 7D 4D")
    view = backend.press(view, ANN, "start")
    changes = {"chips": False, "max_bet": 10, "turn_seconds": 15, "channels": (1,)}
    backend.run(guild_settings.change, GUILD, hits_soft_17=True, **changes)
    assert backend.sweep(after=59) == []
    view = backend.press(view, ANN, "double")
    assert backend.chips(ANN) == (1200, 0)
    with pytest.raises(guild_settings.WrongChannel):
        backend.press(view, ANN, "again")


def test_games_start_only_in_the_listed_channels_and_their_threads(backend):
    backend.run(guild_settings.change, GUILD, channels=(HERE.channel_id,))
    for place in (HERE, Place(GUILD, 77, parent_id=HERE.channel_id), ABROAD):
        backend.open(ANN, "simple", place)
    with pytest.raises(guild_settings.WrongChannel):
        backend.open(ANN, "simple", NEXT_DOOR)


def test_a_servers_default_game_is_the_one_dealt(backend):
    backend.run(guild_settings.change, GUILD, blackjack="classroom")
    opened = backend.do(open_table.open_table, replace(request(ANN, "simple"), game=None))
    assert backend.table(opened.view).game.name == "classroom"


@pytest.mark.parametrize("finder", ["click", "command"])
def test_a_game_that_reads_but_cannot_be_played_is_refunded_at_once(backend, finder):
    view = backend.open(ANN, "casino", bet="100", top=LOSING)

    def break_it(db, now):
        table = live_tables.load(db, view.table_id)
        table.game = replace(table.game, round=replace(table.game.round, seats=()))
        with patch.object(type(table.game), "wait", lambda game: Wait(600)):
            live_tables.save(db, table, now)

    backend.do(break_it)
    found = backend.press(view, ANN, "stand") if finder == "click" else backend.open(ANN, "simple")
    assert "damaged" in found.screen.status
    assert (backend.chips(ANN), backend.differences()) == ((1000, 0), ())
