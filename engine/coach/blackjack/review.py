"""A finished blackjack round: each decision against the best one."""

from engine.coach.blackjack.values import best_move, busting_cards, move_values, shortfall
from engine.coach.wording import amount, move_name, percent, situation
from engine.games.questions import Decision, Review

# Discord takes 2,000 characters, and the caller may add a line.
_LONGEST = 1_850


def grade(review: Review) -> tuple[int, int]:
    """How many moves were the best or tied with it, and how many could be graded."""
    costs = _costs(review)
    return costs.count(0), len(costs)


def review_text(review: Review) -> str:
    if not review.decisions:
        return "You had no decision to make in that round, so there is nothing to review."
    heading, closing = _summary(review)
    numbered = list(enumerate(review.decisions, 1))
    for brief in (False, True):
        entries = [f"{n}. {_entry(decision, review.bet, brief=brief)}" for n, decision in numbered]
        text = "\n\n".join((heading, ("\n" if brief else "\n\n").join(entries), closing))
        if len(text) <= _LONGEST:
            return text
    # The costliest decisions are the ones worth the room.
    kept = sorted(range(len(entries)), key=lambda at: -(_cost(review.decisions[at]) or 0))
    while len(text) > _LONGEST:
        kept.pop()
        lines = [entries[at] for at in sorted(kept)]
        lines.append(f"…and {len(entries) - len(kept)} more that cost no more than these.")
        text = "\n\n".join((heading, "\n".join(lines), closing))
    return text


def _cost(decision: Decision) -> float | None:
    """None where there was no choice, or where no move is the best."""
    values = move_values(decision.question)
    return shortfall(values, decision.move) if len(values) > 1 else None


def _costs(review: Review) -> list[float]:
    return [cost for cost in map(_cost, review.decisions) if cost is not None]


def _summary(review: Review) -> tuple[str, str]:
    rules = review.decisions[0].question.rules
    if rules == "classroom":
        return "**Your moves**", "A person plays the dealer here, so moves are not graded."
    best, graded = grade(review)
    heading = f"**Best moves: {best} of {graded}**"
    if best == graded:
        return heading, "Nobody could have played it better from the cards you could see."
    luck = "Moves are judged by the cards you could see, not by how the round turned out."
    if rules == "simple":
        return heading, luck
    return heading, f"In all that cost {_chips(sum(_costs(review)), review.bet)} on average. {luck}"


def _entry(decision: Decision, bet: int, *, brief: bool) -> str:
    question, played = decision.question, move_name(decision.move)
    opening = f"{situation(question)}: " if brief else f"{situation(question)}\nYou chose "
    if question.rules == "classroom":
        busting, unseen = busting_cards(question)
        risk = f" Chance of busting on a hit: {percent(busting / unseen)}." if unseen else ""
        return f"{opening}{played}.{risk}"
    values = move_values(question)
    cost = shortfall(values, decision.move)
    if not cost:
        return f"{opening}{played} ✓" if brief else f"{opening}{played}, the best move ✓"
    best = best_move(values)
    better = f"{opening}{played}. Best: **{move_name(best)}**."
    if question.rules == "simple":
        return (
            f"{better} That cut your chance of winning "
            f"from {percent(values[best])} to {percent(values[decision.move])}."
        )
    chips = _chips(cost, bet)
    return f"{better} Cost: {chips}." if brief else f"{better} That cost {chips} on average."


def _chips(per_unit: float, bet: int) -> str:
    if not bet:
        return f"{amount(100 * per_unit)}% of your bet"
    return f"{amount(per_unit * bet)} chips"
