"""Compare: two typed hands, Black and White, give the winner and the reason."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards.card import Card, hand_text
from engine.cards.names import value_name
from engine.games.poker.ranking import GROUPS, rank
from engine.text.languages import english
from engine.text.messages import Text, plural

_LETTERS = {11: "J", 12: "Q", 13: "K", 14: "A"}  # as the rules write a flush's deciding card


class Comparison(NamedTuple):
    line: str  # in English, whatever the language: the rules fix it to the letter
    note: Text | None  # if the hands share a card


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
        return Comparison(line, None)
    note = plural(
        "{cards} is in both hands, which one deck could not deal.",
        "{cards} are in both hands, which one deck could not deal.",
        len(shared),
        cards=hand_text(shared),
    )
    return Comparison(line, note)


def reason(winner: Sequence[Card], loser: Sequence[Card], ranking: str) -> str:
    """The winning hand's category and the value that decided, such as "pair: King"."""
    won, lost = rank(winner, ranking), rank(loser, ranking)
    if ranking == "category":
        return won.category
    place = 0
    if won.category == lost.category:
        place = next(i for i, value in enumerate(won.values) if value != lost.values[i])
    value = won.values[place]
    letter = _LETTERS.get(value) if won.category == "flush" else None
    by_kicker = won.category in GROUPS and place >= len(GROUPS[won.category])
    return f"{'High' if by_kicker else won.category}: {letter or english(value_name(value))}"
