"""Poker hands and rankings in a player's words."""

from collections.abc import Sequence

from engine.cards.card import Card, value
from engine.cards.names import value_name
from engine.games.poker.ranking import GROUPS, ROYAL, rank
from engine.text.messages import Text, msg, msg_for

RANKING_NAMES = {
    "category": msg_for("ranking", "category"),
    "standard": msg_for("ranking", "standard"),
    "interview": msg_for("ranking", "interview"),
}
CATEGORY_NAMES = {
    "high card": msg_for("category", "high card"),
    "pair": msg_for("category", "pair"),
    "two pairs": msg_for("category", "two pairs"),
    "three of a kind": msg_for("category", "three of a kind"),
    "straight": msg_for("category", "straight"),
    "flush": msg_for("category", "flush"),
    "full house": msg_for("category", "full house"),
    "four of a kind": msg_for("category", "four of a kind"),
    "straight flush": msg_for("category", "straight flush"),
    "royal flush": msg_for("category", "royal flush"),
}
_PLURALS = {
    2: msg_for("card values", "Twos"),
    3: msg_for("card values", "Threes"),
    4: msg_for("card values", "Fours"),
    5: msg_for("card values", "Fives"),
    6: msg_for("card values", "Sixes"),
    7: msg_for("card values", "Sevens"),
    8: msg_for("card values", "Eights"),
    9: msg_for("card values", "Nines"),
    10: msg_for("card values", "Tens"),
    11: msg_for("card values", "Jacks"),
    12: msg_for("card values", "Queens"),
    13: msg_for("card values", "Kings"),
    14: msg_for("card values", "Aces"),
}
# Translators: the {high} of a straight or flush, for a language in which it takes an article.
_UP_TO = msg_for("top card", "{value}")
_UP_TO_COURT = {11: msg_for("top card", "Jack"), 12: msg_for("top card", "Queen")}
_HANDS = {
    "high card": msg("high card, {high}"),
    "pair": msg("a pair of {first}"),
    "two pairs": msg("two pairs, {first} and {second}"),
    "three of a kind": msg("three of a kind, {first}"),
    "straight": msg("a straight, {high} high"),
    "flush": msg("a flush, {high} high"),
    "full house": msg("a full house, {first} over {second}"),
    "four of a kind": msg("four of a kind, {first}"),
    "straight flush": msg("a straight flush, {high} high"),
}


def named_part(cards: Sequence[Card], ranking: str = "standard") -> tuple[str, tuple[int, ...]]:
    """The category and the values that a hand's name gives. Kickers decide between equal ones."""
    ranked = rank(cards, "standard" if ranking == "category" else ranking)
    return ranked.category, ranked.values[: len(GROUPS.get(ranked.category, (1,)))]


def describe(cards: Sequence[Card], ranking: str = "standard") -> Text:
    """Such as "a full house, Nines over Fours"."""
    category, values = named_part(cards, ranking)
    if (category, values) == (ROYAL.category, ROYAL.values):
        return msg("a royal flush")
    if category not in GROUPS:
        high = value_name(values[0])
        if category != "high card":
            high = _UP_TO_COURT.get(values[0]) or _UP_TO.fill(value=high)
        return _HANDS[category].fill(high=high)
    groups = zip(("first", "second"), values, strict=False)
    return _HANDS[category].fill(**{place: _PLURALS[group] for place, group in groups})


def describe_best_two(hole: Sequence[Card]) -> Text:
    """Before the flop, of cards of which only two can play: the highest pair, or card."""
    values = list(map(value, hole))
    if paired := [each for each in values if values.count(each) > 1]:
        return _HANDS["pair"].fill(first=_PLURALS[max(paired)])
    return _HANDS["high card"].fill(high=value_name(max(values)))


def describe_hole(hole: Sequence[Card]) -> Text:
    """Two cards before the flop, such as "Ace-King, suited"."""
    high, low = sorted(map(value, hole), reverse=True)
    if high == low:
        return _HANDS["pair"].fill(first=_PLURALS[high])
    suited = hole[0][1] == hole[1][1]
    message = msg("{high}-{low}, suited") if suited else msg("{high}-{low}, offsuit")
    return message.fill(high=value_name(high), low=value_name(low))
