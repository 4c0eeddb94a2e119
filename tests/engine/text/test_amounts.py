import re

import pytest
from msgspec.structs import replace

from engine.games.game import Action, Context
from engine.games.stakes import read_bet
from engine.text.errors import Refused
from engine.text.languages import language_for
from tests.support import holdem
from tests.support.pseudo_language import installed, pseudo
from tests.support.table import Table


def read(text, holding=5001, locale="en"):
    context = Context(entropy="", language=language_for(locale))
    return read_bet(text, context, low=10, high=holding, holding=holding)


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
        ("1,5k", 1500),
        ("2 thousand", 2000),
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
        ("1.500", "as 1.5 or as 1500"),
        ("1,5", "not a clear amount"),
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


@pytest.mark.parametrize(
    ("locale", "amount", "texts"),
    [
        ("en", 1_000, ["a thousand", "one thousand chips", "1000 chips."]),
        ("de", 2_000_000, ["Alles.", "max.", "2 Mio."]),
        ("de", 1_000_000, ["eine Million", "1.000k", "eine Hälfte"]),
        ("es-ES", 1_000, ["mil fichas", "a mil"]),
        ("es-ES", 2_000_000, ["¡Todo!"]),
        ("fr", 1_000_000, ["un million de jetons"]),
        ("fr", 2_000_000, ["Tapis\xa0!"]),
        ("fr", 2_500, ["2k5", "2.5k", "2,500k", "2.500"]),
        ("pt-BR", 1_000_000, ["um milhão"]),
    ],
)
def test_an_amount_is_read_as_it_is_said(locale, amount, texts):
    assert {read(text, 2_000_000, locale) for text in texts} == {amount}


@pytest.mark.parametrize("text", ["m", "m.", '"m"', "to m", "kk"])
def test_a_stray_letter_is_no_million(text):
    with pytest.raises(Refused, match="not a clear amount"):
        read(text, 2_000_000, "pt-BR")


def test_a_dot_before_k_has_two_readings_where_it_is_neither_mark():
    with pytest.raises(Refused, match=r"as 1\.25 or as 1250"):
        read("1.250k", 2_000_000, "fr")


@pytest.fixture
def examples_in(tmp_path):
    """Reads a list such as "250, 1k or all" out of a text, as another language has it."""

    def examples(text, before="", after=""):
        shown = language_for("de").render(text)
        listed = re.search(f"{pseudo(before)}(.+?){re.escape(after) or '$'}", shown)[1]
        return re.split(f", |{pseudo(' or ')}", listed)

    with installed(tmp_path, "de"):
        yield examples


def test_a_bets_examples_can_be_typed_back_in_any_language(examples_in):
    table = Table("casino", bet="10", seats=2)
    (join,) = table.game.choices(1, table.context)
    assert [read(text, locale="de") for text in examples_in(join.prompt.example)] == [
        250,
        1000,
        2500,
        5001,
    ]
    with pytest.raises(Refused) as refusal:
        read("lots")
    advised = examples_in(refusal.value.text, "Try ", ". ")
    assert [read(text, locale="de") for text in advised] == [250, 1000, 2500, 2500, 5001]


def test_a_raises_examples_can_be_typed_back_in_any_language(examples_in):
    def raised_to(text):
        table = holdem.Table(2, buyin="4000")
        table.press(0, "start")
        context = replace(table.context, language=language_for("de"))
        return table.game.apply(
            Action(table.actor, "raise", text), context
        ).game.table.deal.hand.price

    with pytest.raises(Refused) as refusal:
        raised_to("lots")
    advised = examples_in(refusal.value.text, "Try ", ". ")
    assert list(map(raised_to, advised)) == [250, 1000, 2500, 80, 80, 120, 4000]
