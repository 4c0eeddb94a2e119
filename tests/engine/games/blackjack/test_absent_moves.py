"""What a review keeps of the moves that the bot made for a player."""

import msgspec
import pytest

from engine.coach.advice import advise
from engine.coach.blackjack.review import grade
from engine.games.questions import Decision
from engine.store import history_formats
from engine.text.languages import ENGLISH
from tests.support.questions import simple
from tests.support.table import Table

TIMED_OUT, LEFT = ("stand", "timeout"), ("stand", "left")


def saved_review(table, player=0):
    (result,) = (result for result in table.finished[-1] if result.player == player)
    return history_formats.decode(
        history_formats.encode(table.game.name, False, result)
    ).result.review


def moves(table, player=0):
    return [(d.move, d.absence) for d in saved_review(table, player).decisions]


def two_seats(top):
    return Table("casino", top, seats=2).press("join", 1).press("start")


@pytest.mark.parametrize("game", ["simple", "casino", "classroom"])
def test_a_round_whose_only_move_was_a_timeout_has_a_review_that_says_so(game):
    table = Table(game, "" if game == "classroom" else "2S 3S 4S 5S").time_out()
    review = saved_review(table)
    text = advise(review, ENGLISH)
    assert "review" in table.offered()
    assert (review.graded, grade(review)) == (False, (0, 0))
    assert text.startswith("**You made no move of your own")
    assert "Time ran out, so the bot chose Stand for you." in text


def test_unanswered_insurance_is_kept_for_each_player_who_did_not_answer():
    table = two_seats("6S 9S AH 5D 7S 7D").press("decline", 1).time_out().restart()
    table.press("stand").press("stand", 1)
    assert moves(table) == [("decline", "timeout"), ("stand", None)]
    assert moves(table, 1) == [("decline", None), ("stand", None)]


def test_a_timeout_stands_each_split_hand():
    table = Table("casino", "8S 6H 8D TC 2S 3S").press("split").time_out()
    assert moves(table) == [("split", None), TIMED_OUT, TIMED_OUT]


def test_leaving_out_of_turn_is_told_apart_from_a_timeout():
    table = two_seats("6S 9S AH 5D 7S 7D").press("leave", 1).restart().press("decline").time_out()
    assert moves(table) == [("decline", None), TIMED_OUT]
    assert moves(table, 1) == [("decline", "left"), LEFT]
    review = saved_review(table, 1)
    assert {decision.question.hand for decision in review.decisions} == {("9S", "7S")}
    assert "You had left, so the bot chose No insurance for you." in advise(review, ENGLISH)


def test_classroom_keeps_the_hand_of_the_player_who_left_and_not_the_actors():
    table = Table("classroom", seats=2).press("join", 1).press("start")
    hand = table.game.round.hands[1].cards
    table.press("leave", 1).time_out().time_out()
    assert (moves(table), moves(table, 1)) == ([TIMED_OUT, TIMED_OUT], [LEFT])
    assert saved_review(table, 1).decisions[0].question.hand == hand


def test_a_chosen_move_is_saved_as_it_always_was():
    saved = msgspec.to_builtins(Decision(simple("10 6"), "hit"))
    assert set(saved) == {"question", "move"}
    assert msgspec.convert(saved, Decision).graded
