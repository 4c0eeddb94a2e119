import pytest

from engine.cards.card import PACK
from engine.coach.advice import advise
from engine.coach.blackjack.review import grade
from engine.games.questions import Decision, Review
from engine.text.languages import ENGLISH
from tests.support.questions import casino, classroom, simple

INSURANCE = ("insure", "decline")


def explain(question):
    return advise(question, ENGLISH)


def review(*decisions, bet=0):
    return Review(tuple(Decision(*decision) for decision in decisions), bet)


def test_a_classroom_deck_that_has_run_out_is_explained():
    question = classroom("A 2", gone=PACK[2:])
    assert "The deck is empty" in explain(question)
    assert "You chose Hit." in explain(review((question, "hit")))


def test_a_review_prices_each_mistake_in_chips():
    played = review(
        (casino("5 6", "A", INSURANCE), "decline"),
        (casino("5 6", "A"), "double"),
        (casino("10 10", "6"), "split"),
        bet=1000,
    )
    text = explain(played)
    assert grade(played) == (1, 3)
    assert "**Best moves: 1 of 3**" in text
    assert "You chose No insurance, the best move" in text
    assert "You chose Double, a mistake. That cost 17.9 chips on average. Best: **Hit**." in text
    assert "You chose Split, a mistake. That cost 253.8 chips on average. Best: **Stand**." in text
    assert "In all, your mistakes cost 271.7 chips" in text
    assert text.index("chose Split") < text.index("chose Double") < text.index("chose No insurance")
    assert "Well played" not in text


@pytest.mark.parametrize("bet", [10, 1_000_000])
def test_a_close_move_counts_as_right_whatever_the_bet(bet):
    played = review((casino("10 2", "4"), "stand"), bet=bet)
    text = explain(played)
    assert grade(played) == (1, 1)
    assert "It is close: Hit is only slightly better." in text
    assert "Well played" in text
    assert "cost" not in text


def test_a_timeout_is_named_and_left_out_of_the_grade():
    played = review(
        (casino("2 3", "6"), "hit"), (casino("2 3 4", "6"), "stand", "timeout"), bet=100
    )
    text = explain(played)
    assert grade(played) == (1, 1)
    assert "Time ran out, so the bot chose Stand for you. That is not graded." in text
    assert "cost" not in text


def test_a_simple_review_prices_a_mistake_in_chances():
    text = explain(review((simple("10 6"), "hit")))
    assert "That cut your chance of winning from 32.5% to 25.5%. Best: **Stand**." in text


@pytest.mark.parametrize("move", INSURANCE)
def test_a_tie_with_the_best_counts_as_best(move):
    assert grade(review((casino("2 3", "A", INSURANCE, gone="4 " * 21), move))) == (1, 1)


def test_classroom_moves_forced_moves_and_empty_rounds_are_not_graded():
    assert grade(review((classroom("10 10"), "hit"))) == (0, 0)
    assert grade(review((casino("10 9", "5", ("stand",)), "stand"))) == (0, 0)
    assert grade(review()) == (0, 0)
    assert "nothing to review" in explain(review())


@pytest.mark.parametrize("length", [5, 12, 20, 70])
def test_a_long_review_fits_one_message_and_keeps_its_worst_mistake(length):
    small = (casino("2 2 2 2 A A A A 4", "7"), "stand")
    text = explain(review(*[small] * length, (casino("10 10", "6"), "double"), bet=1_000_000))
    assert len(text.encode("utf-16-le")) // 2 < 1900
    assert f"0 of {length + 1}" in text
    assert "2,407,351.7 chips" in text
