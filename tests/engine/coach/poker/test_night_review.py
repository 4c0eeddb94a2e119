from unittest.mock import patch

from engine.coach.advice import advise
from engine.coach.poker import night_review
from engine.coach.poker.night_review import NightReview
from engine.games.poker.field import Field
from engine.games.poker.table.question import PokerReview
from engine.text.languages import ENGLISH, english
from tests.support.holdem import hand_of

SOUND = "f", "7h 2d", 1000


def bad_call(stack):
    """Of an all-in, with the worst hand."""
    return f"25 {stack} c", "7h 2d", stack


def reviewed(*hands, **facts):
    """The player has the button. A hand's round id is 100 more than its number."""
    night, reviews = NightReview(), []
    for number, (moves, hole, stack) in enumerate(hands, 1):
        hand = hand_of((stack, stack), moves, holes=["Ah Ad", hole], board="Ks Qd 9c 8c 3s")
        reviews.append((100 + number, PokerReview(number, hand.seen_by(1), 1, **facts)))
    list(night.steps(reviews))
    return night


def test_the_three_costliest_come_first_and_say_what_the_hands_own_review_says():
    night = reviewed(bad_call(600), SOUND, bad_call(2000), bad_call(400), bad_call(1000))
    assert [mistake.round_id for mistake in night.costliest] == [103, 105, 101]
    assert english(night.summary) == "5 hands · 9 decisions\nThese 3 decisions cost you most:"
    heading, entry = english(night.costliest[0].text).split("\n", 1)
    assert heading == "**Hand 3, with 7♥️ 2♦️**"
    assert entry in advise(night.costliest[0].review, ENGLISH)


def test_a_sound_night_is_praised_and_nothing_in_it_is_priced():
    with patch.object(night_review, "judge", side_effect=AssertionError):
        night = reviewed(*[SOUND] * 50)
    assert english(night.summary).endswith("I found no clear mistake all night. Well played!")
    assert "quick look" not in english(night.small_print)


def test_the_work_is_bounded_and_what_was_left_is_told():
    with patch.object(night_review, "_MOST_JUDGED", 2):
        night = reviewed(*[("25 1000 c", "Kh Kd", 1000)] * 5)
    assert english(night.summary).endswith("no clear mistake in the decisions that mattered most.")
    assert english(night.small_print).startswith("3 smaller or less doubtful decisions got only")


def test_a_move_that_the_clock_made_is_not_held_against_them():
    night = reviewed(("f", "As Ac", 1000), timeouts=(2,))
    assert english(night.summary) == "You made no move of your own, so there is nothing to review."


def test_a_tournaments_cost_is_in_prizes():
    night = reviewed(bad_call(1000), field=Field((500, 300, 200), (1000, 1000)))
    assert "chips of prize money" in english(night.costliest[0].text)
