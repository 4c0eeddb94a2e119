"""What hints, reviews and the terminal all say of a hand and its moves."""

from engine.cards.card import card_text, hand_text
from engine.games.blackjack import moves
from engine.games.blackjack.points import best_total, total
from engine.games.questions import BlackjackQuestion
from engine.text.messages import Message, Text, msg

MOVE_NAMES = {
    move.name: move.label
    for move in (
        *(moves.STAND, moves.HIT, moves.DOUBLE, moves.SPLIT, moves.SURRENDER),
        *(moves.INSURE, moves.NO_INSURANCE),
    )
}


def hand_total(question: BlackjackQuestion) -> tuple[int, bool]:
    """The hand's total under its own rules, and whether it is soft."""
    if question.rules == "casino":
        return best_total(question.hand)
    return total(question.hand, ace=11 if question.rules == "simple" else 1), False


def situation(question: BlackjackQuestion) -> Text:
    """Such as "A♠️ 7♦️ (soft 18) against 9♣️"."""
    return _filled(question, msg("{cards} ({total})"), msg("{cards} ({total}) against {upcard}"))


def you_have(question: BlackjackQuestion) -> Text:
    alone = msg("You have {cards} ({total}).")
    return _filled(question, alone, msg("You have {cards} ({total}) against {upcard}."))


def _filled(question: BlackjackQuestion, alone: Message, with_upcard: Message) -> Text:
    points, soft = hand_total(question)
    cards, worth = hand_text(question.hand), msg("soft {total}", total=points) if soft else points
    if question.rules != "casino" or question.upcard is None:
        return alone.fill(cards=cards, total=worth)
    return with_upcard.fill(cards=cards, total=worth, upcard=card_text(question.upcard))
