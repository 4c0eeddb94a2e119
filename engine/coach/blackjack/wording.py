"""What hints, reviews and the terminal all say of a hand and its moves."""

from engine.cards.card import card_text, hand_text
from engine.coach.blackjack.values import right_moves
from engine.games.blackjack import moves
from engine.games.blackjack.points import best_total, total
from engine.games.questions import BlackjackQuestion
from engine.text.messages import Message, Text, msg, one_of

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
    """Such as "A♠️ 7♦️ (soft 18) against the dealer's 9♣️"."""
    alone = msg("{cards} ({total})")
    return _filled(question, alone, msg("{cards} ({total}) against the dealer's {upcard}"))


def you_have(question: BlackjackQuestion) -> Text:
    alone = msg("You have {cards} ({total}).")
    with_upcard = msg("You have {cards} ({total}) against the dealer's {upcard}.")
    return _filled(question, alone, with_upcard)


def soft_note(*questions: BlackjackQuestion) -> Text | None:
    if not any(soft for _, soft in map(hand_total, questions)):
        return None
    return msg("Soft means that an ace counts 11 now, and 1 if you need it to.")


def close_call(question: BlackjackQuestion, best: str) -> Text | None:
    """Names the other moves that count as right, if there are any."""
    others = [MOVE_NAMES[move] for move in right_moves(question) if move != best]
    return msg("It is close: {move} is about as good.", move=one_of(others)) if others else None


def _filled(question: BlackjackQuestion, alone: Message, with_upcard: Message) -> Text:
    points, soft = hand_total(question)
    cards, worth = hand_text(question.hand), msg("soft {total}", total=points) if soft else points
    if question.rules != "casino" or question.upcard is None:
        return alone.fill(cards=cards, total=worth)
    return with_upcard.fill(cards=cards, total=worth, upcard=card_text(question.upcard))
