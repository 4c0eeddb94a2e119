"""A blackjack hint in words."""

from collections.abc import Callable

from engine.coach.blackjack.values import best_move, busting_cards, move_values, ten_chance
from engine.coach.wording import (
    gain,
    hand_total,
    move_name,
    percent,
    places_to_tell_apart,
    situation,
)
from engine.games.questions import BlackjackQuestion

_MEANINGS = {
    "stand": "Take no more cards.",
    "hit": "Take another card.",
    "double": "Double your bet, and take just one more card.",
    "split": "Play your two cards as two hands, with a bet on each.",
    "surrender": "Give up the hand, and get half your bet back.",
    "insure": "Bet half as much again that the dealer has blackjack.",
    "decline": "Turn down the side bet.",
}
_SCALES: dict[str, tuple[str, Callable[[float, int], str]]] = {
    "simple": ("Your chance of winning the round:", percent),
    "casino": ("On average, for every 100 chips of your bet:", gain),
}


def blackjack_hint(question: BlackjackQuestion) -> str:
    soft = hand_total(question)[1]
    opening = f"You have {situation(question)}."
    if soft:
        opening += " Soft means that an ace counts 11 now, and 1 if you need it to."
    if question.rules == "classroom":
        return f"{opening}\n\n{_bust_chance(question)}"
    values = move_values(question)
    if not values:
        return f"{opening}\n\nThere is no move to make."
    best = best_move(values)
    advice = f"**Best move: {move_name(best)}**\n{_MEANINGS[best]}"
    return "\n\n".join((opening, advice, _table(question, values), _footnote(question, values)))


def _table(question: BlackjackQuestion, values: dict[str, float]) -> str:
    heading, write = _SCALES[question.rules]
    places = places_to_tell_apart(values.values(), write)
    moves = sorted(values, key=values.__getitem__, reverse=True)
    return "\n".join([heading, *(f"• {move_name(m)}: {write(values[m], places)}" for m in moves)])


def _footnote(question: BlackjackQuestion, values: dict[str, float]) -> str:
    if "insure" in values:
        return (
            "Insurance wins if the dealer's hidden card counts 10. It needs that to happen "
            f"1 time in 3 (33.3%), and {percent(ten_chance(question))} of the unseen cards do."
        )
    basis = "Worked out from the cards you can see, with the best play afterwards."
    if max(values.values()) < 0:
        return f"Every move loses in the long run here, and the best one loses least. {basis}"
    return basis


def _bust_chance(question: BlackjackQuestion) -> str:
    busting, unseen = busting_cards(question)
    if not unseen:
        return (
            "The deck is empty. The next card will come from the used cards, shuffled, "
            "so there is no chance of busting to give yet."
        )
    return (
        f"**Chance of busting if you hit: {percent(busting / unseen)}**\n"
        f"Cards not yet seen: {unseen}. Of those, {busting or 'none'} would take you over 21.\n\n"
        "A person plays the dealer here, so no move can be called the best."
    )
