"""A blackjack hint's first sentence: what to do, and why."""

from engine.coach.blackjack.values import best_move, busting_cards
from engine.coach.blackjack.wording import MOVE_NAMES, hand_total
from engine.coach.figures import chance
from engine.games.blackjack.points import DEALER_STANDS
from engine.games.questions import BlackjackQuestion
from engine.text.messages import Message, Text, msg

# Each of these is true wherever its move is the best.
_REASONS = {
    "double": msg(
        "**Best move: {move}**, because with one more card you win more often than you lose."
    ),
    "split": msg("**Best move: {move}**, because these cards do better as two hands than as one."),
    "surrender": msg(
        "**Best move: {move}**, because playing on loses more than half your bet on average."
    ),
    "insure": msg(
        "**Best move: {move}**, because the dealer has blackjack often enough for it to pay."
    ),
    "decline": msg(
        "**Best move: {move}**, because the dealer has blackjack too rarely for insurance to pay."
    ),
}
_MOST_WINS = msg(
    "**Best move: {move}**, because it gives you the best chance of winning, about {share}."
)
_SAFE_HIT = msg(
    "**Best move: {move}**, because your hand needs to improve, and no card can take you over 21."
)
_RISKY_HIT = msg("**Best move: {move}**, because standing wins only if the dealer goes over 21.")
_SOFT_STAND = msg("**Best move: {move}**, because another card would do more harm than good.")
_HIGH_STAND = msg(
    "**Best move: {move}**, because another card takes you over 21 about {share} of the time."
)
_LOW_STAND = msg(
    "**Best move: {move}**, because another card could take you over 21, and it is better to "
    "leave that risk to the dealer."
)


def best_move_and_why(question: BlackjackQuestion, values: dict[str, float]) -> Text:
    best = best_move(values)
    move = MOVE_NAMES[best]
    if question.rules == "simple":
        return _MOST_WINS.fill(move=move, share=chance(values[best], 0))
    if best in _REASONS:
        return _REASONS[best].fill(move=move)
    busting, unseen = busting_cards(question)
    if best == "hit":
        return (_RISKY_HIT if busting else _SAFE_HIT).fill(move=move)
    if not busting:
        return _SOFT_STAND.fill(move=move)
    if hand_total(question)[0] < DEALER_STANDS:
        return _LOW_STAND.fill(move=move)
    return _HIGH_STAND.fill(move=move, share=chance(busting / unseen, 0))


def classroom_advice(busting: int, unseen: int) -> Message:
    """Advice by the risk of busting alone, since a person plays the dealer."""
    if not busting:
        return msg("**You can safely hit**, because no card can take you over 21.")
    if 2 * busting < unseen:
        return msg("**Hit if you need a higher total**, because most cards keep you at 21 or less.")
    return msg("**Stand unless you are behind**, because at least half the cards take you over 21.")
