"""A league's points, and moving a scheduled start."""

from math import sqrt

import pytest

from engine.games.poker.tournament.league import points, scores
from engine.text.errors import Refused
from tests.support.tournament import MANAGER, Event, play_at_random


def test_points_are_those_of_the_rules():
    assert [points(2, 1), points(2, 2)] == [14, 10]
    assert [points(12, place) for place in (1, 4, 12)] == [35, 17, 10]
    assert points(25, 16) == 13  # exactly 12.5
    every = [(people, place) for people in range(2, 65) for place in range(1, people + 1)]
    assert all(abs(points(n, k) - 10 * sqrt(n / k)) <= 0.5 for n, k in every)


@pytest.mark.parametrize("seed", range(8))
def test_each_person_counts_once_and_a_no_show_not_at_all(seed):
    event = play_at_random(seed, 10)
    people, scored = len(event.finishes), list(scores(event.game))
    assert {each.player: each.points for each in scored} == {
        player: points(people, finish.place) for player, finish in event.finishes.items()
    }
    assert sum(each.net for each in scored) == 0
    assert not {each.player for each in scored} & set(event.game.no_shows)


def test_a_cancelled_evening_earns_nothing():
    event = Event(3, buyin="100").all_show_up().press(MANAGER, "cancel-playing")
    assert event.places
    assert list(scores(event.game)) == []


def test_entrants_are_called_a_quarter_of_an_hour_before_and_again_after_a_move():
    event = Event(2, start=False, starts="1h")
    assert (event.time_out().now, event.news) == (1_000 + 45 * 60, ["starts soon"])
    event.press(0, "move", "1h")
    assert event.game.people == (0, 1)
    assert (event.time_out().now, event.news[1:]) == (1_000 + 90 * 60, ["moved", "starts soon"])
    assert event.time_out().game.started


def test_only_the_host_moves_it_and_not_for_ever():
    event = Event(2, start=False, starts="10m")
    with pytest.raises(Refused, match="for the host"):
        event.press(1, "move", "1h")
    for _ in range(5):
        event.press(0, "move", "10m")
    with pytest.raises(Refused, match="cannot move it again"):
        event.press(0, "move", "10m")
    assert event.press(MANAGER, "move", "10m").time_out().game.started
    assert "starts soon" not in event.news


def test_if_all_sit_out_they_are_warned_before_it_ends():
    event = Event(2)
    for player in (0, 1):
        event.press(player, "sit-out")
    assert event.play("fold").time_out().news == ["all away"]
