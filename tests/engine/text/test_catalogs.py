"""What every language's catalog is held to."""

import gettext
import io
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards.reader import read_cards
from engine.games.poker.deal_reader import SIDE_NAMES
from engine.games.poker.hand_names import describe
from engine.text.amounts import NAMES, read_amount, short_amount
from engine.text.errors import Malformed, Refused
from engine.text.languages import Language, language_for, spoken
from engine.text.messages import Verbatim, msg_for
from engine.text.times import START_EXAMPLES, read_start
from scripts import messages

FILES = {path.parents[1].name: path for path in messages.catalog_files()}
COMPLETE = ("de", "es_ES", "fr", "pt_BR")  # a volunteer's language may lag behind


def read(text, language, named=None):
    limits = {"low": 0, "high": 10**12, "holding": None, "allowed": Verbatim("")}
    return read_amount(text, language, **limits, named=named)


@pytest.mark.parametrize("name", FILES)
def test_a_catalog_keeps_the_placeholders_and_is_compiled(name):
    catalog = messages.read(FILES[name])
    assert list(messages.problems(catalog)) == []
    saved, fresh = (
        gettext.GNUTranslations(io.BytesIO(data))._catalog
        for data in (FILES[name].with_suffix(".mo").read_bytes(), messages.compiled(catalog))
    )
    assert saved | {"": ""} == fresh | {"": ""}, "Run `make messages`."


@pytest.mark.parametrize("name", COMPLETE)
def test_the_shipped_languages_are_complete(name):
    done = {(m.context, m.id) for m in messages.read(FILES[name]) if messages.is_translated(m)}
    wanted = [(m.context, m.id) for m in messages.read(messages.TEMPLATE, "en") if m.id]
    assert [message for message in wanted if message not in done] == []


@pytest.mark.parametrize(
    ("english", "translation", "problem"),
    [
        ("{name} wins.", "Gewonnen.", "lacks {name}"),
        ("{name} wins.", "{nom} gagne.", "cannot use {nom}"),
        ("{name} wins.", "{name.x} gagne.", "cannot use {name.x}"),
        ("{name} wins.", "{name:>9} gagne.", "cannot use {name:>9}"),
        ("{name} wins.", "{name gagne.", "brace"),
        ("**Won**", "**Gagné", "** marks"),
        ("Try /daily.", "Essaie /quotidien.", "lacks /daily"),
        (("{count} chip", "{count} chips"), ("un jeton", "{count} jetons"), "lacks {count}"),
    ],
)
def test_a_translation_that_would_break_a_screen_is_named(english, translation, problem):
    catalog = Catalog("fr")
    catalog.add(english, translation)
    (found,) = messages.problems(catalog)
    assert problem in found


@pytest.mark.parametrize(("context", "faults"), [("button", 1), ("button, amount optional", 0)])
def test_only_a_button_that_is_marked_so_may_leave_out_its_amount(context, faults):
    catalog = Catalog("fr")
    catalog.add("Call {chips}", "Suivre", context=context)
    assert len(list(messages.problems(catalog))) == faults


def test_a_language_may_have_no_spaces_and_commas_of_its_own():
    catalog = Catalog("ja")
    catalog.add("Try /daily.", "まず/dailyを使おう。")
    catalog.add("k, thousand", "千、せん", context="spellings")
    assert list(messages.problems(catalog)) == []
    language = Language(GNUTranslations(BytesIO(messages.compiled(catalog))))
    assert [read(text, language) for text in ("2千", "2せん")] == [2000, 2000]


@pytest.mark.parametrize("locale", spoken())
@settings(max_examples=60, derandomize=True)
@given(chips=st.integers(0, 10**10))
def test_any_amount_that_is_shown_can_be_typed_back(locale, chips):
    language = language_for(locale)
    assert read(language.render(chips), language) == chips
    assert 0.9 * chips <= read(language.render(short_amount(chips)), language) <= chips


@pytest.mark.parametrize("locale", spoken())
def test_any_word_that_is_offered_can_be_typed_back_and_so_can_english(locale):
    language, named = language_for(locale), {name: at for at, name in enumerate(NAMES)}
    for name, shown in NAMES.items():
        assert read(language.render(shown), language, named) == named[name]
        assert read(name, language, named) == named[name]
    examples = (*START_EXAMPLES.arguments["others"].parts, START_EXAMPLES.arguments["last"])
    starts = [read_start(language.render(each), language, 0, "UTC") for each in examples]
    assert starts == [20 * 60, (24 + 20) * 3600]  # 1970 began on a Thursday


@pytest.mark.parametrize(("locale", "word"), [("de", "tausend"), ("fr", "Mille"), ("pt-BR", "mil")])
def test_the_word_for_a_thousand_is_an_amount_but_a_stray_letter_is_not(locale, word):
    assert read(word, language_for(locale)) == 1000
    with pytest.raises(Refused):
        read("k", language_for(locale))


@pytest.mark.parametrize("locale", spoken())
def test_compare_names_the_sides_as_its_english_result_line_does(locale):
    assert list(map(language_for(locale).render, SIDE_NAMES.values())) == ["Black", "White"]


@pytest.mark.parametrize("name", COMPLETE)
def test_a_mistyped_card_is_told_what_each_suit_letter_stands_for(name):
    language = language_for(name)
    with pytest.raises(Malformed) as fault:
        read_cards("AP")
    for suit in ("Spades", "Hearts", "Diamonds", "Clubs"):
        meaning = f"{suit[0]} = {language.render(msg_for('suit', suit))}"
        assert meaning in language.render(fault.value.text)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("AS 9S 7S 4S 2S", "color al as"),
        ("9S 8H 7S 6S 5S", "escalera al 9"),
        ("QS JH TS 9S 8S", "escalera a la reina"),
    ],
)
def test_a_spanish_hand_agrees_with_its_top_card(cards, name):
    assert language_for("es-ES").render(describe(read_cards(cards))) == name
