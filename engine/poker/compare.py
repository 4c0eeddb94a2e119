"""Compare: two typed hands, Black and White, give the winner and the reason."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.card_reader import GAP, LONGEST_LINE, is_blank, read_cards, resembles_cards, tidy_line
from engine.cards import Card, card_text, hand_text, value_name
from engine.errors import Malformed
from engine.poker.ranking import GROUPS, rank

_Hand = tuple[Card, ...]

_HAND_SIZE = 5
_LABEL = re.compile(rf"(?a:(black|white)){GAP}*:?(?!card_)", re.IGNORECASE)
_DIVIDER = re.compile(r"[,;|\t]")


class Comparison(NamedTuple):
    line: str
    note: str  # empty unless the hands share a card


def compare(black: Sequence[Card], white: Sequence[Card], ranking: str = "standard") -> Comparison:
    black_rank, white_rank = rank(black, ranking), rank(white, ranking)
    if black_rank > white_rank:
        line = f"Black wins - {reason(black, white, ranking)}"
    elif white_rank > black_rank:
        line = f"White wins - {reason(white, black, ranking)}"
    else:
        line = "Tie"
    shared = [card for card in black if card in white]
    if not shared:
        return Comparison(line, "")
    verb = "is" if len(shared) == 1 else "are"
    note = f"{hand_text(shared)} {verb} in both hands, which one deck could not deal."
    return Comparison(line, note)


def reason(winner: Sequence[Card], loser: Sequence[Card], ranking: str) -> str:
    """The winning hand's category and the value that decided, such as "pair: King"."""
    won, lost = rank(winner, ranking), rank(loser, ranking)
    if ranking == "category":
        return won.category
    place = 0
    if won.category == lost.category:
        place = next(i for i, value in enumerate(won.values) if value != lost.values[i])
    deciding = value_name(won.values[place])
    if won.category == "flush" and deciding.isalpha():
        deciding = deciding[0]
    by_kicker = won.category in GROUPS and place >= len(GROUPS[won.category])
    return f"{'High' if by_kicker else won.category}: {deciding}"


def read_hand(text: str, side: str) -> _Hand:
    """One side's five cards, with or without its label in front."""
    try:
        text = tidy_line(text)
        label = _LABEL.search(text)
        if label and label[1].title() == side and not read_cards(text[: label.start()]):
            text = text[label.end() :]
        cards = read_cards(text)
    except Malformed as fault:
        raise Malformed(f"{side}: {fault}") from None
    return _checked(cards, side)


def read_hands(black: str, white: str) -> tuple[_Hand, _Hand]:
    """Two hands given apart. Where both have labels, those decide whose is whose."""
    if _LABEL.search(black) and _LABEL.search(white):
        return read_deal(f"{black} {white}")
    return read_hand(black, "Black"), read_hand(white, "White")


def read_deal(text: str, *, white_first: bool = False) -> tuple[_Hand, _Hand]:
    """Black's and White's hands from one line: labelled, in either order, or as ten cards."""
    before, *labelled = _LABEL.split(tidy_line(text))
    cards = read_cards(before)
    if not labelled:
        first, second = _halves(before, cards)
        black, white = (second, first) if white_first else (first, second)
        return _checked(black, "Black"), _checked(white, "White")
    sides = [side.title() for side in labelled[::2]]
    if cards or sorted(sides) != ["Black", "White"]:
        raise Malformed('Label each hand once, as in "Black: ... White: ...", or label neither.')
    hands = dict(zip(sides, labelled[1::2], strict=True))
    return read_hand(hands["Black"], "Black"), read_hand(hands["White"], "White")


def resembles_deal(text: str) -> bool:
    """Whether a line is an attempt at a deal, however mistyped, as opposed to a title."""
    if len(text) > LONGEST_LINE:
        return True  # too long for a title, and to be refused like any other long line
    text = tidy_line(text)
    labels = sum(label[0].endswith(":") for label in _LABEL.finditer(text))
    return labels >= 2 or resembles_cards(_LABEL.sub(" ", text))


def heads_white_first(title: str) -> bool:
    """Whether a title is a row of column headings that starts with White's."""
    sides = [side.title() for side in _LABEL.findall(title)]
    return sides[:1] == ["White"] and "Black" in sides and _DIVIDER.search(title) is not None


def _halves(text: str, cards: _Hand) -> tuple[_Hand, _Hand]:
    if len(cards) != 2 * _HAND_SIZE:
        raise Malformed(f"A deal needs 10 cards, five for each hand, not {len(cards)}.")
    columns = [column for column in _DIVIDER.split(text) if not is_blank(column)]
    # A lone divider one card off the middle marks hands of four and six, not a list of ten.
    if len(columns) == 2 and abs((size := len(read_cards(columns[0]))) - _HAND_SIZE) == 1:
        return cards[:size], cards[size:]
    return cards[:_HAND_SIZE], cards[_HAND_SIZE:]


def _checked(cards: _Hand, side: str) -> _Hand:
    if len(cards) != _HAND_SIZE:
        raise Malformed(f"{side} needs 5 cards, not {len(cards)}.")
    for card in cards:
        if cards.count(card) > 1:
            raise Malformed(f"{side} has {card_text(card)} ({card}) more than once.")
    return cards
