import csv
from itertools import combinations_with_replacement, product

import pytest

from engine.coach.advice import advise
from engine.coach.blackjack.review import grade
from engine.coach.blackjack.wording import hand_total
from engine.games.questions import Decision, Review
from engine.text.languages import ENGLISH
from tests.support.questions import casino, simple
from tests.support.reference import reference

RANKS = ("A", *map(str, range(2, 11)))
LETTERS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "U": "surrender"}


def hands(size):
    return map(" ".join, combinations_with_replacement(RANKS, size))


def reviewed(question, move):
    return Review((Decision(question, move),), 100)


def is_right(question, move):
    return grade(reviewed(question, move)) == (1, 1)


@pytest.mark.parametrize(("size", "spots"), [(2, 540), (3, 1620)])
def test_every_play_of_the_basic_strategy_chart_is_right(size, spots):
    with reference("basic_strategy_6d_s17_das_ls.csv").open() as file:
        chart = {(row["kind"], row["hand"]): row for row in csv.DictReader(file)}
    verdicts = {}
    for hand, upcard in product(hands(size), RANKS):
        question = casino(hand, upcard)
        total, soft = hand_total(question)
        if total >= 21:
            continue
        row = ("soft" if soft else "hard", str(total))
        if "split" in question.moves:
            row = ("pair", hand.split()[0])
        moves = map(LETTERS.get, chart[row][upcard].upper())
        verdicts[hand, upcard] = is_right(question, next(m for m in moves if m in question.moves))
    assert len(verdicts) == spots
    assert [spot for spot, right in verdicts.items() if not right] == []


@pytest.mark.parametrize("size", [2, 3, 4])
def test_hitting_to_13_and_standing_from_14_is_right_in_simple(size):
    for question in map(simple, hands(size)):
        total, _ = hand_total(question)
        assert total >= 21 or is_right(question, "hit" if total <= 13 else "stand"), question


@pytest.mark.parametrize(
    ("question", "move"),
    [
        (casino("10 3", "2"), "hit"),  # the cheapest mistake with two cards
        (casino("10 6", "7"), "stand"),
        (casino("5 6", "6"), "hit"),
        (casino("10 10", "6"), "split"),
        (casino("5 6", "A", ("insure", "decline")), "insure"),
        (simple("10 5"), "hit"),
        (simple("5 6"), "stand"),
    ],
)
def test_a_move_that_clearly_loses_is_a_mistake(question, move):
    assert grade(reviewed(question, move)) == (0, 1)


def test_hint_and_review_agree_on_what_is_close():
    questions = [casino(hand, upcard) for hand in hands(2) for upcard in ("2", "4", "10")]
    close = 0
    for question in (*questions, *map(simple, hands(2))):
        if hand_total(question)[0] >= 21:
            continue
        right = [move for move in question.moves if is_right(question, move)]
        texts = [advise(q, ENGLISH) for q in (question, *(reviewed(question, m) for m in right))]
        assert {"It is close" in text for text in texts} == {len(right) > 1}
        close += len(right) > 1
    assert close
