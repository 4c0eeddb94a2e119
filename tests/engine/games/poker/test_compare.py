import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.games.poker.compare import compare
from engine.games.poker.deal_reader import read_deal, read_hand, read_hands, resembles_deal
from engine.games.poker.ranking import RANKINGS
from engine.text.errors import Malformed
from engine.text.languages import english

TWELVE = [
    ("2H 7H 3H 5H JH", "2C 3H 4S 8C KH", "Black wins - flush: J"),
    ("2H 7H 3H 5H JH", "2C 3C 4C 8C KC", "White wins - flush: K"),
    ("2H 2D 2S 5C 9D", "2C 3H 4S 8C KH", "Black wins - three of a kind: 2"),
    ("2H 2D 2S 5C 9D", "2C 3H 4S 8C 8H", "Black wins - three of a kind: 2"),
    ("2H 2D 2S 5C 9D", "2C 3H 8S 8C 8H", "White wins - three of a kind: 8"),
    ("2H 3D 5S KC KD", "2C 3H 4S 8C KH", "Black wins - pair: King"),
    ("QH QD 5S 7C 8D", "2C 3H 4S KC KH", "White wins - pair: King"),
    ("KS KD 5S 7C 8D", "2C 3H 4S KC KH", "Black wins - High: 8"),
    ("2H 3D 5S 9C KD", "2C 3H 4S 8C AH", "White wins - high card: Ace"),
    ("2H 3D 5S 9C AD", "2C 3H 4S 8C AH", "Black wins - high card: 9"),
    ("2H 3D 5S 9C AD", "9H 3H 4S 8C AH", "White wins - high card: 8"),
    ("2H 3D 5S 9C KD", "2D 3H 5C 9S KH", "Tie"),
]
BLACK, WHITE = "2H 3D 5S 9C KD", "2C 3H 4S 8C AH"
DEAL = (tuple(BLACK.split()), tuple(WHITE.split()))
hands = st.lists(st.sampled_from(PACK), min_size=5, max_size=5, unique=True)


def judge(black, white, ranking="standard"):
    return compare(read_cards(black), read_cards(white), ranking)


@pytest.mark.parametrize("ranking", ["standard", "interview"])
@pytest.mark.parametrize(("black", "white", "line"), TWELVE)
def test_the_twelve_reference_rows_hold_to_the_letter(black, white, line, ranking):
    assert judge(black, white, ranking).line == line


@pytest.mark.parametrize(
    ("black", "white", "ranking", "line"),
    [
        ("AH 9H 4H 3H 2H", "AS 8S 7S 6S 5S", "standard", "Black wins - flush: 9"),
        ("TH 9H 4H 3H 2H", "AS AD 7S 6S 5S", "standard", "Black wins - flush: 10"),
        ("KH KD 9H 9D 2H", "KS KC 4S 4C AS", "standard", "Black wins - two pairs: 9"),
        ("KH KD 9H 9D 2H", "KS KC 9S 9C AS", "standard", "White wins - High: Ace"),
        ("KH KD 9H 9D 2H", "KS KC 4S 4C AS", "interview", "White wins - High: Ace"),
        ("AH 2D 3H 4D 5H", "KS KC 4S 7C AS", "standard", "Black wins - straight: 5"),
        ("AH 2D 3H 4D 5H", "KS KC 4S 7C AS", "interview", "White wins - pair: King"),
        ("AH 2D 3H 4D 5H", "2S 3C 4S 5C 6S", "standard", "White wins - straight: 6"),
        ("9H 9D 9S 4D 4H", "9H 9D 9C 5C 5S", "standard", "White wins - full house: 5"),
        ("9H TH JH QH KH", "AS AD AC AH 5S", "standard", "Black wins - straight flush: King"),
        (BLACK, "2C 2S 4S 8C AH", "category", "White wins - pair"),
        ("KH KD 2H 3D 4H", "AS AC 4S 7C 9S", "category", "Tie"),
        ("AH KH QH JH TH", "KS QS JS TS 9S", "category", "Black wins - royal flush"),
    ],
)
def test_the_line_names_the_category_and_the_value_that_decided(black, white, ranking, line):
    assert judge(black, white, ranking).line == line


@given(hands, hands, st.sampled_from(RANKINGS))
def test_changing_sides_changes_only_the_winners_name(one, other, ranking):
    swapped = compare(other, one[::-1], ranking).line
    names = {"Black": "White", "White": "Black"}
    assert compare(one, other, ranking).line == names.get(swapped[:5], "Tie") + swapped[5:]


def test_a_card_in_both_hands_gets_a_note():
    assert english(judge(*TWELVE[0][:2]).note).startswith("3♥️ is in both hands")
    assert judge(BLACK, WHITE).note is None


@pytest.mark.parametrize(
    "text",
    [
        f"{BLACK} {WHITE}",
        f'"{BLACK}","{WHITE}"',
        f"{BLACK} vs. {WHITE}.",
        f"{BLACK}/{WHITE}".replace(" ", "-"),
        "2H,3D 5S\t9C;KD 2C,3H 4S 8C AH",
        f"Black: {BLACK}  White: {WHITE}",
        f"white {WHITE}; BLACK {BLACK}",
        f"**Black** · {BLACK}\n**White** · {WHITE}",
        f"Black:{BLACK}White:{WHITE}".replace(" ", ""),
        f"Ｂｌａｃｋ：{BLACK} White：{WHITE}",
        f"Black :card_2H: 3D 5S 9C KD White: <:card_2C:1> {WHITE[3:]}",
    ],
)
def test_a_deal_is_read_however_it_is_labelled(text):
    assert read_deal(text) == DEAL


def test_hands_given_apart_may_carry_labels():
    assert read_hands(f"Black: {BLACK}", WHITE) == DEAL
    assert read_hands(f"White: {WHITE}", f"Black: {BLACK}") == DEAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BLACK, "10 cards, five for each hand, not 5"),
        (f"2H 3D 5S 9C, KD {WHITE}", "Black needs 5 cards, not 4"),
        ('"2H,3D,5S,9C","KD,KS,3H,4S,8C,AH"', "Black needs 5 cards, not 4"),
        ("2H, 3D, 5S, 9C, KD, KS | 3H, 4S, 8C, AH", "Black needs 5 cards, not 6"),
        ("2H-3D-5S-9C KD-2C-3H-4S-8C-AH", "Black needs 5 cards, not 4"),
        ("[2H 3D 5S 9C] [KD 2C 3H 4S 8C AH]", "Black needs 5 cards, not 4"),
        ("2H, 3D, 5S and 9C vs KD, 2C, 3H, 4S, 8C and AH", "Black needs 5 cards, not 4"),
        (f"Black: {BLACK} White: {WHITE} 7D", "White needs 5 cards, not 6"),
        (f"Black: {BLACK} White: 2C 3H 4S 8C 1H", 'White: "1H" is not a card'),
        (f"2H 2h 5S 9C KD {WHITE}", r"Black has 2♥️ \(2H\) more than once"),
        (f"Black: {BLACK} Black: {WHITE}", "Label each hand once"),
        (f"{BLACK} White: {WHITE}", "Label each hand once"),
    ],
)
def test_a_bad_deal_is_refused_with_the_card_or_count_at_fault(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_deal(text)


def test_a_hand_with_the_other_sides_label_is_refused():
    with pytest.raises(Malformed, match="White:"):
        read_hand(f"White: {WHITE}", "Black")


@pytest.mark.parametrize(
    "text",
    [
        "Poker hands",
        "Black,White",
        "Deals as of 2024-03-01",
        "sep=;",
        "Class 3D, week 2",
        "3D poker deals",
        "Class 3C",
        "Black:\tWhite:",
        "C1,C2,C3,C4,C5",
        "B1,B2,B3,W1,W2,W3",
        "Catch-all cases",
    ],
)
def test_a_title_is_not_taken_for_a_deal(text):
    assert not resembles_deal(text)


@pytest.mark.parametrize(
    "text",
    [
        "2H 3D",
        "1X 2X 3X 4X",
        "Black: x White: y",
        "2H3D5S9CKD2C3X",
        "H2 D3 S5 C9 DK",
        "2 H 3 D 5 S 9 C K D",
        "2-H 3-D 5-S 9-C K-D",
    ],
)
def test_a_mistyped_deal_is_not_taken_for_a_title(text):
    assert resembles_deal(text)
