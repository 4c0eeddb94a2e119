"""A blackjack hint in words."""

from collections.abc import Callable

from engine.coach.blackjack.reasons import best_move_and_why, classroom_advice
from engine.coach.blackjack.values import best_move, busting_cards, move_values, ten_chance
from engine.coach.blackjack.wording import MOVE_NAMES, close_call, soft_note, you_have
from engine.coach.figures import chance, gain, places_to_tell_apart
from engine.games.questions import BlackjackQuestion
from engine.text.messages import Text, joined, msg, plural

_MEANINGS = {
    "stand": msg("Take no more cards."),
    "hit": msg("Take another card."),
    "double": msg("Double your bet, and take just one more card."),
    "split": msg("Play your two cards as two hands, with a bet on each."),
    "surrender": msg("Give up the hand, and get half your bet back."),
    "insure": msg("Bet half as much again that the dealer has blackjack."),
    "decline": msg("Turn down the side bet."),
}
_SCALES: dict[str, tuple[Text, Callable[[float, int], Text]]] = {
    "simple": (msg("Your chance of winning the round:"), chance),
    "casino": (msg("On average, for every 100 chips of your bet:"), gain),
}


def blackjack_hint(question: BlackjackQuestion) -> Text:
    hand = joined(" ", you_have(question), soft_note(question))
    if question.rules == "classroom":
        return _classroom_hint(question, hand)
    values = move_values(question)
    if not values:
        return joined("\n\n", hand, msg("There is no move to make."))
    best = best_move(values)
    advice = joined(" ", best_move_and_why(question, values), _MEANINGS[best])
    opening = joined("\n", advice, close_call(question, best))
    return joined("\n\n", opening, hand, _table(question, values), _footnote(question, values))


def _table(question: BlackjackQuestion, values: dict[str, float]) -> Text:
    heading, write = _SCALES[question.rules]
    places = places_to_tell_apart(values.values(), write)
    lines = (
        msg("• {move}: {value}", move=MOVE_NAMES[move], value=write(values[move], places))
        for move in sorted(values, key=values.__getitem__, reverse=True)
    )
    return joined("\n", heading, *lines)


def _footnote(question: BlackjackQuestion, values: dict[str, float]) -> Text:
    if "insure" in values:
        return msg(
            "Insurance wins if the dealer's hidden card counts 10. It needs that to happen "
            "1 time in 3 ({third}), and {share} of the unseen cards do.",
            third=chance(1 / 3),
            share=chance(ten_chance(question)),
        )
    losing = msg("Every move loses in the long run here, and the best one loses least.")
    basis = msg("Worked out from the cards you can see, with the best play afterwards.")
    return joined(" ", losing if max(values.values()) < 0 else None, basis)


def _classroom_hint(question: BlackjackQuestion, hand: Text) -> Text:
    busting, unseen = busting_cards(question)
    if not unseen:
        empty = msg(
            "The deck is empty. The next card will come from the used cards, shuffled, "
            "so there is no chance of busting to give yet."
        )
        return joined("\n\n", empty, hand)
    counted = plural(
        "Of those, {count} would take you over 21.",
        "Of those, {count} would take you over 21.",
        busting,
    )
    figures = joined(
        "\n",
        msg("Chance of busting on a hit: {share}.", share=chance(busting / unseen)),
        joined(
            " ",
            msg("Cards not yet seen: {unseen}.", unseen=unseen),
            counted if busting else msg("Of those, none would take you over 21."),
        ),
    )
    no_best = msg("A person plays the dealer here, so no move can be called the best.")
    return joined("\n\n", classroom_advice(busting, unseen), hand, figures, no_best)
