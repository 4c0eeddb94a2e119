import pytest

from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from tests.support.questions import casino, classroom, simple

INSURANCE = ("insure", "decline")


def explain(question):
    return advise(question, ENGLISH)


def test_a_casino_hint_names_the_best_move_and_values_each_from_best_to_worst():
    hint = explain(casino("8 8", "10"))
    assert "**Best move: Split**" in hint
    assert "the best one loses least" in hint
    assert [line for line in hint.splitlines() if line.startswith("•")] == [
        "• Split: lose 47.5",
        "• Surrender: lose 50.0",
        "• Hit: lose 53.5",
        "• Stand: lose 53.7",
        "• Double: lose 107.1",
    ]


def test_a_close_call_shows_enough_places_to_tell_the_moves_apart():
    hint = explain(casino("2 4 10", "10"))
    best, second = (line.split()[-1] for line in hint.splitlines() if line.startswith("•"))
    assert float(best) < float(second)
    assert len(best) > len("54.0")


def test_a_simple_hint_gives_chances_of_winning_with_an_ace_as_eleven():
    hint = explain(simple("A 4"))
    assert "(15)" in hint
    assert "Your chance of winning the round:\n• Stand: " in hint


def test_an_insurance_hint_says_how_likely_a_ten_is():
    hint = explain(casino("A 7", "A", INSURANCE))
    for part in ("(soft 18)", "**Best move: No insurance**", "Insurance: lose 3.4", "31.1%"):
        assert part in hint


def test_a_classroom_hint_gives_the_chance_of_busting_and_no_best_move():
    hint = explain(classroom("8 7"))
    assert "Chance of busting on a hit: 52.0%." in hint
    assert "Best move" not in hint


@pytest.mark.parametrize(
    ("question", "move", "reason"),
    [
        (simple("10 6"), "Best move: Stand", "best chance of winning, about 33%"),
        (casino("2 3", "10"), "Best move: Hit", "no card can take you over 21"),
        (casino("A 7", "9"), "Best move: Hit", "no card can take you over 21"),
        (casino("10 5", "7"), "Best move: Hit", "wins only if the dealer goes over 21"),
        (casino("10 5", "6"), "Best move: Stand", "leave that risk to the dealer"),
        (casino("10 7", "7"), "Best move: Stand", "over 21 about 69% of the time"),
        (casino("A 8", "7"), "Best move: Stand", "more harm than good"),
        (casino("5 6", "6"), "Best move: Double", "win more often than you lose"),
        (casino("8 8", "6"), "Best move: Split", "better as two hands"),
        (casino("10 6", "10"), "Best move: Surrender", "more than half your bet"),
        (casino("5 6", "A", INSURANCE), "Best move: No insurance", "too rarely"),
        (casino("5 6", "A", INSURANCE, "4 " * 22), "Best move: Insurance", "often enough"),
        (classroom("A 10"), "You can safely hit", "no card can take you over 21"),
        (classroom("2 10"), "Hit if you need a higher total", "most cards keep you"),
        (classroom("9 10"), "Stand unless you are behind", "at least half the cards"),
    ],
)
def test_the_first_sentence_says_what_to_do_and_why(question, move, reason):
    first = explain(question).split(".")[0]
    assert first.startswith(f"**{move}**, because ")
    assert reason in first
