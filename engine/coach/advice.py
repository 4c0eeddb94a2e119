"""What the rest of the bot asks of the coach.

`explain` and `grade` compute, so call them from a worker thread. Several threads may do so at once.
"""

from engine.coach.blackjack.hint import blackjack_hint
from engine.coach.blackjack.review import grade as grade
from engine.coach.blackjack.review import review_text
from engine.coach.poker.hint import holdem_hint
from engine.games.questions import BlackjackQuestion, HoldemQuestion, Question


def explain(question: Question) -> str:
    """A hint or a review that fits one Discord message, with `**bold**` as its only markup."""
    if isinstance(question, BlackjackQuestion):
        return blackjack_hint(question)
    if isinstance(question, HoldemQuestion):
        return holdem_hint(question)
    return review_text(question)
