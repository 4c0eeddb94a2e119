"""Answer a question for the coach. It is slow and thread-safe, so call it in a worker thread."""

from collections.abc import Iterable

from engine.coach.blackjack.hint import blackjack_hint
from engine.coach.blackjack.review import review_drafts
from engine.games.poker.table.question import PokerQuestion, PokerReview
from engine.games.questions import BlackjackQuestion, Question, Review
from engine.text.languages import Language
from engine.text.messages import Text

# Discord takes 2,000 characters, and the caller may add a line.
_LONGEST = 1_850


def advise(question: Question, language: Language) -> str:
    """A hint or a review that fits one Discord message, with `**bold**` as its only markup."""
    drafts = map(language.render, _drafts(question))
    return next(draft for draft in drafts if len(draft) <= _LONGEST)


def _drafts(question: Question) -> Iterable[Text]:
    """Versions of the answer, the longest first."""
    if isinstance(question, BlackjackQuestion):
        return [blackjack_hint(question)]
    if isinstance(question, Review):
        return review_drafts(question)
    from engine.coach.poker import hint, odds_only, review  # these load NumPy

    if isinstance(question, PokerQuestion):
        has_strategy = question.hand.variant.has_strategy
        return [hint.holdem_hint(question) if has_strategy else odds_only.hint(question)]
    assert isinstance(question, PokerReview)
    if question.hand.variant.has_strategy:
        return review.review_drafts(question)
    return odds_only.review_drafts(question)
