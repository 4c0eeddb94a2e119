import pytest

from engine.games.stakes import read_bet
from engine.text.errors import Refused


def read(text, holding=5001):
    return read_bet(text, low=10, high=holding, holding=holding)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("250", 250),
        (" 250 chips ", 250),
        ("1,000", 1000),
        ("1 000", 1000),
        ("1\u202f000", 1000),
        ("1'000", 1000),
        ("1k", 1000),
        ("2.5K", 2500),
        (".5k", 500),
        ("100.00", 100),
        ("２５０", 250),
        ("Half", 2500),
        ("ALL", 5001),
        ("all in", 5001),
    ],
)
def test_an_amount_is_read_as_people_type_it(text, amount):
    assert read(text) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "too little"),
        ("-50", "too little"),
        ("10.5", "whole"),
        ("1.2345k", "whole"),
        ("1.000", "two ways"),
        ("1,5k", "not a clear amount"),
        ("10,00", "not a clear amount"),
        ("10 20", "not a clear amount"),
        ("1e3", "not a clear amount"),
        ("10²", "not a clear amount"),
        ("", "not a clear amount"),
        ("9" * 5000, "too long"),
        ("6k", "You have only 5,001"),
    ],
)
def test_a_bad_amount_is_refused_with_its_cause_and_the_range(text, cause):
    with pytest.raises(Refused, match=f"{cause}.*10 to 5,001"):
        read(text)


def test_someone_under_the_least_bet_is_told_so():
    with pytest.raises(Refused, match="at least 10 chips, and you have 4"):
        read("all", holding=4)
