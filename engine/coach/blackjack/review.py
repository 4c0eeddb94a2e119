"""A finished blackjack round: each decision against the best one."""

from collections.abc import Iterator

from engine.coach.blackjack.values import best_move, busting_cards, move_values, shortfall
from engine.coach.blackjack.wording import MOVE_NAMES, situation
from engine.coach.figures import amount, chance
from engine.games.questions import Decision, Review
from engine.text.messages import Message, Number, Text, joined, markup, msg, plural

# In chips, and as a share where there was no bet. Either has decimals, so there is no singular.
_COST = (
    msg("That cost {number} chips on average."),
    msg("That cost {number}% of your bet on average."),
)
_COST_IN_BRIEF = msg("Cost: {number} chips."), msg("Cost: {number}% of your bet.")
_COST_IN_ALL = (
    msg("In all that cost {number} chips on average."),
    msg("In all that cost {number}% of your bet on average."),
)


def grade(review: Review) -> tuple[int, int]:
    """How many moves were the best or tied with it, and how many could be graded."""
    costs = _costs(review)
    return costs.count(0), len(costs)


def review_drafts(review: Review) -> Iterator[Text]:
    """The review, ever shorter: in full, in brief, and then without its cheapest decisions."""
    if not review.decisions:
        yield msg("You had no decision to make in that round, so there is nothing to review.")
        return
    heading, closing = _summary(review)
    for brief in (False, True):
        entries = [
            markup("{}. {}", Number(number), _entry(decision, review.bet, brief=brief))
            for number, decision in enumerate(review.decisions, 1)
        ]
        yield joined("\n\n", heading, joined("\n" if brief else "\n\n", *entries), closing)
    by_cost = sorted(range(len(entries)), key=lambda at: -(_cost(review.decisions[at]) or 0))
    for dropped in range(1, len(entries) + 1):
        kept = (entries[at] for at in sorted(by_cost[:-dropped]))
        rest = plural(
            "…and {count} more that costs no more than these.",
            "…and {count} more that cost no more than these.",
            dropped,
        )
        yield joined("\n\n", heading, joined("\n", *kept, rest), closing)


def _cost(decision: Decision) -> float | None:
    """None where there was no choice, or where no move is the best."""
    values = move_values(decision.question)
    return shortfall(values, decision.move) if len(values) > 1 else None


def _costs(review: Review) -> list[float]:
    return [cost for cost in map(_cost, review.decisions) if cost is not None]


def _summary(review: Review) -> tuple[Text, Text]:
    rules = review.decisions[0].question.rules
    if rules == "classroom":
        ungraded = msg("A person plays the dealer here, so moves are not graded.")
        return msg("**Your moves**"), ungraded
    best, graded = grade(review)
    heading = msg("**Best moves: {best} of {graded}**", best=best, graded=graded)
    if best == graded:
        return heading, msg("Nobody could have played it better from the cards you could see.")
    luck = msg("Moves are judged by the cards you could see, not by how the round turned out.")
    if rules == "simple":
        return heading, luck
    return heading, joined(" ", _priced(_COST_IN_ALL, sum(_costs(review)), review.bet), luck)


def _entry(decision: Decision, bet: int, *, brief: bool) -> Text:
    question = decision.question
    given = {"hand": situation(question), "move": MOVE_NAMES[decision.move]}
    chose = (msg("{hand}: {move}.") if brief else msg("{hand}\nYou chose {move}.")).fill(**given)
    if question.rules == "classroom":
        busting, unseen = busting_cards(question)
        if not unseen:
            return chose
        risk = msg("Chance of busting on a hit: {share}.", share=chance(busting / unseen))
        return joined(" ", chose, risk)
    values = move_values(question)
    cost = shortfall(values, decision.move)
    if not cost:
        right = (
            msg("{hand}: {move} ✓") if brief else msg("{hand}\nYou chose {move}, the best move ✓")
        )
        return right.fill(**given)
    best = best_move(values)
    if question.rules == "simple":
        harm: Text = msg(
            "That cut your chance of winning from {best} to {chosen}.",
            best=chance(values[best]),
            chosen=chance(values[decision.move]),
        )
    else:
        harm = _priced(_COST_IN_BRIEF if brief else _COST, cost, bet)
    return joined(" ", chose, msg("Best: **{move}**.", move=MOVE_NAMES[best]), harm)


def _priced(sentences: tuple[Message, Message], per_unit: float, bet: int) -> Text:
    in_chips, as_share = sentences
    if not bet:
        return as_share.fill(number=amount(100 * per_unit))
    return in_chips.fill(number=amount(per_unit * bet))
