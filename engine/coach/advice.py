"""What the rest of the bot asks of the coach.

`advise` and `grade` compute, so call them from a worker thread. Several threads may do so at once.
"""

from engine.coach.blackjack.hint import blackjack_hint
from engine.coach.blackjack.review import grade as grade
from engine.coach.blackjack.review import review_drafts
from engine.coach.poker.hint import holdem_hint
from engine.games.questions import BlackjackQuestion, HoldemQuestion, Question
from engine.text.languages import Language

# Discord takes 2,000 characters, and the caller may add a line.
_LONGEST = 1_850


def advise(question: Question, language: Language) -> str:
    """A hint or a review that fits one Discord message, with `**bold**` as its only markup."""
    if isinstance(question, BlackjackQuestion):
        return language.render(blackjack_hint(question))
    if isinstance(question, HoldemQuestion):
        return language.render(holdem_hint(question))
    drafts = map(language.render, review_drafts(question))
    return next(draft for draft in drafts if len(draft) <= _LONGEST)
