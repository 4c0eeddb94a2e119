import subprocess
import sys

import pytest
from msgspec.structs import replace

from engine.cards.card import PACK
from engine.coach.advice import advise, grade
from engine.coach.figures import amount, chance
from engine.games.questions import Decision, Review
from engine.text.languages import ENGLISH, english
from tests.support.questions import casino, classroom, holdem, simple
from tests.support.reference import ROOT

INSURANCE = ("insure", "decline")


def explain(question):
    return advise(question, ENGLISH)


def review(*decisions, bet=0):
    return Review(tuple(Decision(*decision) for decision in decisions), bet)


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
    assert "**Chance of busting if you hit: 52.0%**" in hint
    assert "Best move" not in hint


def test_a_classroom_deck_that_has_run_out_is_explained():
    question = classroom("A 2", gone=PACK[2:])
    assert "The deck is empty" in explain(question)
    assert "You chose Hit." in explain(review((question, "hit")))


def test_a_holdem_hint_gives_equity_pot_odds_and_outs():
    hint = explain(holdem("AhKh", "2h7hTd"))
    for part in (
        "**Equity: 71.6%**",
        "Exact",
        "**Pot odds: 25.0%**",
        "a call pays",
        "**Outs: 15**",
    ):
        assert part in hint


def test_a_sampled_holdem_hint_shows_its_margin():
    hint = explain(holdem("7h2c", opponents=5))
    for part in ("% ± 0.3%**", "5 random hands", "Estimated", "a call loses chips"):
        assert part in hint


def test_aces_first_to_act_at_a_full_table_are_worth_a_call():
    question = replace(holdem("AsAh", opponents=7), pot=15, to_call=10, owed=55)
    assert "needs only 12.5%. You have more" in explain(question)


def test_a_call_within_the_margin_is_called_close():
    assert "close call" in explain(holdem("2c3d", "AsKsQsJsTs", opponents=3))


def test_a_free_check_on_the_river_has_no_pot_odds_or_outs():
    hint = explain(holdem("AsKs", "QsJsTs2c2d", to_call=0))
    for part in ("**Equity: 100.0%**", "costs you nothing", "no cards to come"):
        assert part in hint


def test_rounding_never_makes_a_certainty_or_a_nothing():
    assert [english(chance(x)) for x in (0, 1e-6, 0.99999, 1)] == [
        "0.0%",
        "0.1%",
        "99.9%",
        "100.0%",
    ]
    assert english(amount(0.004)) == "under 0.1"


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
    assert "You chose Double. Best: **Hit**. That cost 17.9 chips" in text
    assert "You chose Split. Best: **Stand**. That cost 253.8 chips" in text
    assert "In all that cost 271.7 chips" in text


def test_a_simple_review_prices_a_mistake_in_chances():
    text = explain(review((simple("10 6"), "hit")))
    assert "Best: **Stand**. That cut your chance of winning from 32.5% to 25.5%." in text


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


def test_threads_asking_at_once_in_a_new_process_get_the_same_answers_as_here():
    questions = [holdem("9c9d", opponents=3), casino("7 7", "3"), holdem("AhKh", "2h7hTd")] * 2
    script = f"""
import sys
from concurrent.futures import ThreadPoolExecutor
from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from engine.games.questions import BlackjackQuestion, HoldemQuestion
assert "numpy" not in sys.modules
print(ascii(list(ThreadPoolExecutor(6).map(lambda q: advise(q, ENGLISH), {questions!r}))))
"""
    there = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert there.stdout.strip() == ascii(list(map(explain, questions))), there.stderr
