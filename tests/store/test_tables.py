from functools import partial
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from engine.blackjack.casino import Casino
from engine.errors import Refused
from engine.game import Wait
from engine.screen import Prompt, Screen
from engine.store import clicks, houses, opening, tables
from engine.store.members import Place
from tests.store.hall import (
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
from tests.store.together import together

LOW = "2S 2H 3S 3H 2D 2C"


def test_a_command_brings_back_the_hand_in_progress(hall):
    first = hall.open(ANN, "casino", bet="100", top=LOSING)
    again = hall.do(opening.open_table, request(ANN, "holdem", buyin="500"))
    assert again.brought_back
    assert (again.view.table_id, again.view.screen) == (first.table_id, first.screen)
    assert hall.chips(ANN) == (900, 100)


def test_other_members_and_channels_are_independent(hall):
    for member, place in ((ANN, HERE), (BOB, HERE), (ANN, NEXT_DOOR), (ANN, ABROAD)):
        hall.open(member, "simple", place, top=LOW)
    assert hall.count("live_tables") == 4


def test_a_hand_that_ends_on_the_deal_locks_nobody_out(hall):
    first = hall.open(ANN, "casino", bet="100", top="AS TH KS QH")
    assert hall.open(ANN, "simple").table_id != first.table_id


def test_a_redelivered_command_changes_nothing(hall):
    for command in (request(ANN, "casino", bet="100", top=LOSING), request(ANN, "simple")):
        hall.do(opening.open_table, command)
        before = hall.contents()
        assert hall.do(opening.open_table, command) is None
        assert hall.contents() == before


def test_commands_at_the_same_moment_take_one_seat(hall):
    commands = [request(ANN, "classroom") for _ in range(4)]
    outcomes = together(
        hall.database, [partial(opening.open_table, request=c, now=NOON) for c in commands]
    )
    assert all(isinstance(outcome, opening.Opened | Refused) for outcome in outcomes)
    assert (hall.count("live_tables"), hall.count("seats")) == (1, 1)


@pytest.mark.parametrize("choice", ["join", "accept", "again"])
def test_a_member_who_sits_elsewhere_in_the_channel_cannot_sit_down(hall, choice):
    view = {
        "join": lambda: hall.open(BOB, "holdem", buyin="200"),
        "accept": lambda: hall.open(BOB, "showdown", guest=ANN),
        "again": lambda: hall.casino_round(ANN, WINNING),
    }[choice]()
    hall.open(ANN, "classroom", seats=2)
    before = hall.contents()
    with pytest.raises(Refused, match="already have a game"):
        hall.press(view, ANN, choice)
    assert hall.contents() == before


def test_a_bystanders_click_changes_nothing_and_stores_nothing_of_them(hall):
    view = hall.open(ANN, "casino", bet="100", top=LOSING)
    before = hall.contents()
    outcome = hall.do(clicks.play, click(view, BOB, "hit"))
    assert ("not in this game" in str(outcome.private), outcome.repaint) == (True, False)
    assert hall.contents() == before


def test_a_doubled_hit_draws_one_card_and_repaints(hall):
    view = hall.open(ANN, "simple", top=LOW)
    after = hall.press(view, ANN, "hit")
    second = hall.do(clicks.play, click(view, ANN, "hit"))
    assert "already moved on" in str(second.private)
    assert (second.repaint, second.view.screen) == (True, after.screen)


def test_a_redelivered_join_does_not_seat_a_member_who_has_left(hall):
    view = hall.open(ANN, "holdem", buyin="200")
    join = click(view, BOB, "join")
    hall.do(clicks.play, join)
    hall.press(view, BOB, "leave")
    hall.restart()
    assert hall.do(clicks.play, join) is None
    assert hall.chips(BOB) == (1000, 0)


def test_two_bets_at_the_same_moment_both_count(hall):
    view = hall.open(ANN, "casino", bet="100", seats=3)
    joins = [click(view, BOB, "join", "200"), click(view, CAT, "join", "300")]
    together(hall.database, [partial(clicks.play, click=join, now=NOON) for join in joins])
    assert [hall.chips(member) for member in (BOB, CAT)] == [(800, 200), (700, 300)]


def test_a_hand_goes_on_after_a_restart(hall):
    view = hall.open(ANN, "casino", bet="100", top=WINNING)
    hall.restart(after=60)
    hall.press(view, ANN, "stand")
    assert hall.chips(ANN) == (1100, 0)


def test_a_button_from_a_closed_table_or_another_channel_is_refused(hall):
    view = hall.open(ANN, "simple", top=LOW)
    with pytest.raises(Refused, match="has closed"):
        hall.press(replace(view, channel_id=NEXT_DOOR.channel_id), ANN, "hit")
    hall.run_out_the_clocks()
    with pytest.raises(Refused, match="has closed"):
        hall.press(view, ANN, "hit")


def test_prompts_and_private_answers_change_nothing(hall):
    view = hall.holdem(ANN, BOB, buyin="200")
    before, actor = hall.contents(), hall.actor(view)
    assert isinstance(hall.do(clicks.play, click(view, actor, "raise")).private, Prompt)
    assert isinstance(hall.do(clicks.play, click(view, actor, "cards")).private, Screen)
    assert hall.contents() == before


def test_a_game_whose_books_do_not_add_up_moves_no_chips(hall, monkeypatch):
    view = hall.open(ANN, "casino", bet="100", top=WINNING)
    monkeypatch.setattr(Casino, "_payouts", lambda game: ())
    with pytest.raises(RuntimeError, match="do not add up"):
        hall.press(view, ANN, "stand")
    assert hall.chips(ANN) == (900, 100)


def test_settings_never_alter_a_hand_in_progress(hall):
    # The dealer has a soft 17, and would draw to 21.
    view = hall.open(ANN, "casino", bet="100", seats=2, top="5S 6H 6S AH 7D 4D")
    view = hall.press(view, ANN, "start")
    changes = {"chips": False, "max_bet": 10, "turn_seconds": 15, "channels": (1,)}
    hall.run(houses.change, GUILD, hits_soft_17=True, **changes)
    assert hall.sweep(after=59) == []
    view = hall.press(view, ANN, "double")
    assert hall.chips(ANN) == (1200, 0)
    with pytest.raises(houses.WrongChannel):
        hall.press(view, ANN, "again")


def test_games_start_only_in_the_listed_channels_and_their_threads(hall):
    hall.run(houses.change, GUILD, channels=(HERE.channel_id,))
    for place in (HERE, Place(GUILD, 77, parent_id=HERE.channel_id), ABROAD):
        hall.open(ANN, "simple", place)
    with pytest.raises(houses.WrongChannel):
        hall.open(ANN, "simple", NEXT_DOOR)


def test_a_servers_default_game_is_the_one_dealt(hall):
    hall.run(houses.change, GUILD, blackjack="classroom")
    opened = hall.do(opening.open_table, replace(request(ANN, "simple"), game=None))
    assert hall.table(opened.view).game.name == "classroom"


@pytest.mark.parametrize("finder", ["click", "command"])
def test_a_game_that_reads_but_cannot_be_played_is_refunded_at_once(hall, finder):
    view = hall.open(ANN, "casino", bet="100", top=LOSING)

    def break_it(tx, now):
        table = tables.load(tx, view.table_id)
        table.game = replace(table.game, round=replace(table.game.round, seats=()))
        with patch.object(type(table.game), "wait", lambda game: Wait(600)):
            tables.save(tx, table, now)

    hall.do(break_it)
    found = hall.press(view, ANN, "stand") if finder == "click" else hall.open(ANN, "simple")
    assert "damaged" in found.screen.status
    assert (hall.chips(ANN), hall.differences()) == ((1000, 0), ())
