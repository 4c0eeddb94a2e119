import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards.card import PACK, SUIT_SYMBOLS, card_text, hand_text, rank_label
from engine.cards.names import card_name
from engine.cards.reader import read_cards
from engine.text.errors import Malformed
from engine.text.languages import english

SPELLINGS = [
    str,
    card_text,
    lambda card: english(card_name(card)).removeprefix("the "),
    lambda card: rank_label(card) + card[1],
    lambda card: card[0] + SUIT_SYMBOLS[card[1]],
    lambda card: f"{rank_label(card)}:{english(card_name(card)).split()[-1]}:",
    lambda card: f"<:card_{card}:1234567890123456789>",
    lambda card: f":card_{card}:",
]
GAPS = [
    "",
    " ",
    "  ",
    ",",
    ", ",
    ";",
    "\t",
    "\n",
    "\xa0",
    "\u3000",
    "\u200b",
    '" "',
    "’",
    "**",
    "-",
    "/",
    " and ",
]
written_cards = st.tuples(
    st.sampled_from(PACK),
    st.sampled_from(SPELLINGS),
    st.sampled_from([str, str.lower, str.upper, str.swapcase]),
    st.sampled_from(GAPS),
)
hands = st.lists(st.sampled_from(PACK), min_size=1, max_size=10)


@given(st.sampled_from(GAPS), st.lists(written_cards, max_size=10))
def test_any_mix_of_spellings_cases_and_separators_reads_as_the_same_cards(lead, written):
    text = lead + "".join(case(spell(card)) + gap for card, spell, case, gap in written)
    assert read_cards(text) == tuple(card for card, *_ in written)


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize("gap", ["", " "])
def test_every_card_is_read_in_every_spelling(spell, gap):
    for card in PACK:
        cards = (card, "AS", card, "TD", card)
        assert read_cards(gap.join(map(spell, cards))) == cards


def test_what_the_bot_prints_pastes_back():
    assert read_cards(hand_text(PACK)) == PACK
    assert read_cards("# <:card_AS:1> <:card_TH:2>") == ("AS", "TH")
    assert read_cards("the 2 of Spades and the Ten of Hearts.") == ("2S", "TH")


def test_full_width_letters_and_outline_suits_are_read():
    assert read_cards("ＡＳ，１０ｈ、K♢ 2 ♧ 3❤️") == ("AS", "TH", "KD", "2C", "3H")


@given(hands, st.sampled_from(["1H", "11S", "0D", "AX", "ZS", "H2", "10", "K", "♠", "Aſ"]), hands)
def test_a_bad_card_among_good_ones_is_quoted(before, bad, after):
    with pytest.raises(Malformed, match=f'^"{re.escape(bad)}" is not a card'):
        read_cards(" ".join([*before, bad, *after]))


@given(st.text() | st.text("0123456789TJQKASHDC♠♥ ,:<>_\ufe0f\n\x1b\x00"))
def test_any_text_is_read_or_refused_in_one_short_printable_line(text):
    try:
        cards, message = read_cards(text), ""
    except Malformed as refusal:
        cards, message = (), str(refusal)
    assert set(cards) <= set(PACK)
    assert message.isprintable()
    assert len(message) < 400


def test_a_run_with_no_separators_is_quoted_from_where_it_goes_wrong():
    with pytest.raises(Malformed, match=r'^"9XKD"'):
        read_cards("2H3D5S9XKD")


@pytest.mark.parametrize("back", ["🎴", "<:card_back:1>", ":card_back:"])
def test_a_face_down_card_is_refused_as_such(back):
    with pytest.raises(Malformed, match="face-down"):
        read_cards(f"AS {back}")


def test_a_line_over_a_thousand_characters_is_refused():
    assert read_cards("AS".ljust(1000)) == ("AS",)
    with pytest.raises(Malformed, match="1,000 characters"):
        read_cards("AS".ljust(1001))
