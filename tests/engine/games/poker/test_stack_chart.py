from random import Random

import pytest

from engine.games.game import News
from engine.games.poker.cash.night_screen import night_chart
from engine.games.poker.chip_history import MOST_POINTS, ChipHistory
from engine.games.screen import MOST_LABELS
from engine.text.languages import english
from tests.support.holdem import QUEENS_JACKS_ACES, dealt
from tests.support.tournament import Event, play_at_random


def lines(chart):
    return {english(line.label): line.points for line in chart.lines if line.label}


def test_a_long_night_keeps_few_points_but_its_ends_and_its_big_pot():
    history, chips, luck = ChipHistory(), 0, Random(0)
    for hand in range(1, 1001):
        net = 5_000 if hand == 333 else luck.randint(-20, 20)
        history, chips = history.after_hand(hand, chips, chips + net), chips + net
    kept = dict(history.points)
    assert len(history.points) == MOST_POINTS
    assert (kept[0], kept[333] - kept[332], kept[1000]) == (0, 5_000, chips)


def test_a_rebuy_is_no_win_and_a_latecomer_starts_from_nothing():
    table = dealt(buyin=None, top=QUEENS_JACKS_ACES).play("allin allin fold")
    table.press(1, "rebuy")
    table.press(3, "join")
    table.press(2, "leave")
    while not table.game.night.of(3).played:
        table.time_out().fold_out()
    drawn = lines(night_chart(table.game))
    assert drawn["{1}"][:2] == ((0, 0), (1, -1000))
    assert drawn["{1}"][-1][1] == table.stacks[1] - 2000
    assert drawn["{2}"] == ((0, 0), (1, -10))
    assert drawn["{3}"][0] == (table.game.night.hands - 1, 0)
    assert sum(points[-1][1] for points in drawn.values()) == 0


def test_one_who_leaves_during_a_hand_loses_only_what_they_had_put_in():
    table = dealt().play("100 call")
    table.press(0, "leave")
    assert lines(night_chart(table.fold_out().game))["{0}"] == ((0, 0), (1, -100))


def test_nothing_is_recorded_until_a_run_out_is_over():
    table = dealt(buyin=None, top=QUEENS_JACKS_ACES, paced=True).play("allin allin fold")
    while table.game.table.is_running_out:
        assert night_chart(table.game) is None
        table.time_out()
    assert lines(night_chart(table.game))["{0}"] == ((0, 0), (1, 1010))


def test_of_many_players_the_biggest_winners_and_losers_are_named():
    table = dealt(8).fold_out()
    for leaver, newcomer in enumerate(range(8, 12), 1):
        table.press(leaver, "leave")
        table.press(newcomer, "join")
    for _ in range(9):
        table.next_hand()
    chart = night_chart(table.fold_out().game)
    ends = sorted((line.points[-1][1] for line in chart.lines), reverse=True)
    assert len(ends) == 12
    assert [points[-1][1] for points in lines(chart).values()] == ends[:4] + ends[-4:]


@pytest.mark.parametrize(("seed", "players"), [(1, 3), (2, 12), (3, 64)])
def test_a_tournament_has_a_line_for_each_player_and_names_the_best(seed, players):
    event = play_at_random(seed, players)
    game = event.game
    chart = game.announcement([News("result")], event.context()).body.chart
    assert len(chart.lines) == len(game.entrants)
    assert len(lines(chart)) == min(len(game.entrants), MOST_LABELS)
    assert next(iter(lines(chart))) == f"{{{game.champion}}}"
    assert {line.points[0][1] for line in chart.lines} == {game.stack}
    assert sum(line.points[-1][1] for line in chart.lines) == sum(game.stacks.values())
    assert all(list(e.stack_history.hands) == sorted(e.stack_history.hands) for e in game.entrants)


def test_tables_that_play_side_by_side_count_the_same_hands():
    event = Event(16)
    for table in (0, 1):
        event.play("fold " * 7, table)
    assert {entrant.stack_history.hands for entrant in event.game.entrants} == {(0, 1)}
