"""A finished blackjack round in words: its mistakes, costliest first, and then its other moves."""

from collections.abc import Iterator

from engine.coach.blackjack.values import best_move, busting_cards, cost, move_values, shortfall
from engine.coach.blackjack.wording import MOVE_NAMES, close_call, situation, soft_note
from engine.coach.figures import amount, chance
from engine.games.questions import Decision, Review
from engine.text.messages import Message, Text, joined, msg, plural

# In chips, and as a share where there was no bet. Either has decimals, so there is no singular.
_COST = (
    msg("That cost {number} chips on average."),
    msg("That cost {number}% of your bet on average."),
)
_COST_IN_BRIEF = msg("Cost: {number} chips."), msg("Cost: {number}% of your bet.")
_COST_IN_ALL = (
    msg("In all, your mistakes cost {number} chips on average."),
    msg("In all, your mistakes cost {number}% of your bet on average."),
)
_IN_BRIEF = msg("{hand}: {move}.")
_CHOSEN = msg("{hand}\nYou chose {move}.")
_MISTAKE = msg("{hand}\nYou chose {move}, a mistake.")
_MADE_FOR_YOU = {
    "timeout": msg("{hand}\nTime ran out, so the bot chose {move} for you. That is not graded."),
    "left": msg("{hand}\nYou had left, so the bot chose {move} for you. That is not graded."),
}


def grade(review: Review) -> tuple[int, int]:
    """How many moves were right, and how many could be graded. Call it in a worker thread."""
    costs = [cost(decision) for decision in review.decisions if decision.graded]
    return costs.count(0), len(costs)


def review_drafts(review: Review) -> Iterator[Text]:
    """Ever shorter versions: in full, in brief, and then without the cheapest decisions."""
    if not review.decisions:
        yield msg("You had no decision to make in that round, so there is nothing to review.")
        return
    heading, closing = _summary(review)
    decisions = sorted(review.decisions, key=cost, reverse=True)
    in_full = (_entry(decision, review.bet, brief=False) for decision in decisions)
    soft = soft_note(*(decision.question for decision in decisions))
    yield joined("\n\n", heading, *in_full, soft, closing)
    entries = [_entry(decision, review.bet, brief=True) for decision in decisions]
    yield joined("\n\n", heading, joined("\n", *entries), closing)
    for dropped in range(1, len(entries) + 1):
        rest = plural(
            "…and {count} more that costs no more than these.",
            "…and {count} more that cost no more than these.",
            dropped,
        )
        yield joined("\n\n", heading, joined("\n", *entries[:-dropped], rest), closing)


def _summary(review: Review) -> tuple[Text, Text | None]:
    """What comes before the moves, and what comes after them."""
    chosen = [decision for decision in review.decisions if not decision.absence]
    if not chosen:
        return msg("**You made no move of your own in this round**"), None
    rules = chosen[0].question.rules
    if rules == "classroom":
        ungraded = msg("A person plays the dealer here, so moves are not graded.")
        return msg("**Your moves**"), ungraded
    right, graded = grade(review)
    heading = msg("**Best moves: {best} of {graded}**", best=right, graded=graded)
    luck = msg("Moves are judged by the cards you could see, not by how the round turned out.")
    if right == graded:
        return joined("\n", heading, msg("Well played: you made no mistake.")), luck
    if rules == "simple" or graded - right == 1:
        return heading, luck
    in_all = _priced(_COST_IN_ALL, sum(map(cost, chosen)), review.bet)
    return joined("\n", heading, in_all), luck


def _entry(decision: Decision, bet: int, *, brief: bool) -> Text:
    if decision.absence:
        return _filled(_MADE_FOR_YOU[decision.absence], decision)
    if decision.question.rules == "classroom":
        return _classroom_move(decision, brief=brief)
    if cost(decision):
        return _mistake(decision, bet, brief=brief)
    return _right_move(decision, brief=brief)


def _classroom_move(decision: Decision, *, brief: bool) -> Text:
    chose = _filled(_IN_BRIEF if brief else _CHOSEN, decision)
    busting, unseen = busting_cards(decision.question)
    if not unseen:
        return chose
    risk = msg("Chance of busting on a hit: {share}.", share=chance(busting / unseen))
    return joined(" ", chose, risk)


def _mistake(decision: Decision, bet: int, *, brief: bool) -> Text:
    values = move_values(decision.question)
    best = best_move(values)
    if decision.question.rules == "simple":
        harm: Text = msg(
            "That cut your chance of winning from {best} to {chosen}.",
            best=chance(values[best]),
            chosen=chance(values[decision.move]),
        )
    else:
        harm = _priced(_COST_IN_BRIEF if brief else _COST, cost(decision), bet)
    chose = _filled(_IN_BRIEF if brief else _MISTAKE, decision)
    return joined(" ", chose, harm, msg("Best: **{move}**.", move=MOVE_NAMES[best]))


def _right_move(decision: Decision, *, brief: bool) -> Text:
    if brief:
        return _filled(msg("{hand}: {move} ✓"), decision)
    values = move_values(decision.question)
    if not shortfall(values, decision.move):
        best = _filled(msg("{hand}\nYou chose {move}, the best move ✓"), decision)
        return joined("\n", best, close_call(decision.question, decision.move))
    close = msg("It is close: {move} is only slightly better.", move=MOVE_NAMES[best_move(values)])
    right = _filled(msg("{hand}\nYou chose {move}, which counts as right ✓"), decision)
    return joined("\n", right, close)


def _filled(sentence: Message, decision: Decision) -> Text:
    return sentence.fill(hand=situation(decision.question), move=MOVE_NAMES[decision.move])


def _priced(sentences: tuple[Message, Message], per_unit: float, bet: int) -> Text:
    in_chips, as_share = sentences
    if not bet:
        return as_share.fill(number=amount(100 * per_unit))
    return in_chips.fill(number=amount(per_unit * bet))
