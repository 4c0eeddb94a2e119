"""Compare: two typed hands, Black and White, give the winner and the reason."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.card_reader import GAP, read_cards, resembles_cards, tidy_line
from engine.cards import Card, card_text, hand_text, value_name
from engine.errors import Malformed
from engine.poker.ranking import GROUPS, rank

_Hand = tuple[Card, ...]

_HAND_SIZE = 5
_LABEL = re.compile(rf"(?a:(black|white)){GAP}*:?(?!card_)", re.IGNORECASE)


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


def read_deal(text: str) -> tuple[_Hand, _Hand]:
    """Black's and White's hands from one line: labelled, in either order, or as ten cards."""
    before, *labelled = _LABEL.split(tidy_line(text))
    cards = read_cards(before)
    if not labelled:
        if len(cards) != 2 * _HAND_SIZE:
            raise Malformed(f"A deal needs 10 cards, five for each hand, not {len(cards)}.")
        return _checked(cards[:_HAND_SIZE], "Black"), _checked(cards[_HAND_SIZE:], "White")
    sides = [side.title() for side in labelled[::2]]
    if cards or sorted(sides) != ["Black", "White"]:
        raise Malformed('Label each hand once, as in "Black: ... White: ...", or label neither.')
    hands = dict(zip(sides, labelled[1::2], strict=True))
    return read_hand(hands["Black"], "Black"), read_hand(hands["White"], "White")


def resembles_deal(text: str) -> bool:
    """Whether a line is an attempt at a deal, however mistyped, as opposed to a title."""
    labels = sum(label[0].endswith(":") for label in _LABEL.finditer(text))
    return labels >= 2 or resembles_cards(_LABEL.sub(" ", text))


def _checked(cards: _Hand, side: str) -> _Hand:
    if len(cards) != _HAND_SIZE:
        raise Malformed(f"{side} needs 5 cards, not {len(cards)}.")
    for card in cards:
        if cards.count(card) > 1:
            raise Malformed(f"{side} has {card_text(card)} ({card}) more than once.")
    return cards
