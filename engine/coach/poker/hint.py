"""A Hold'em hint in words: equity, pot odds and outs."""

from engine.cards.card import PACK, hand_text
from engine.coach.poker.outs import outs
from engine.coach.wording import percent
from engine.games.poker.betting.hand import FULL_BOARD
from engine.games.poker.ranking import describe
from engine.games.questions import HoldemQuestion

_LEAST_MARGIN = 0.001  # a sample with no losses in it is still only a sample
_UNCOUNTED = {"two pairs", "three of a kind", "four of a kind"}


def holdem_hint(question: HoldemQuestion) -> str:
    from engine.coach.poker.equity import against_random  # loads NumPy

    hole, board, opponents = question.hole, question.board, question.opponents
    share, deals, margin = against_random(hole, board, opponents)
    if margin is None:
        figure, source = percent(share), f"Exact, from all {deals:,} possible deals."
    else:
        margin = max(margin, _LEAST_MARGIN)
        figure, source = (
            f"{percent(share)} ± {margin:.1%}",
            f"Estimated from {deals:,} random deals.",
        )
    rivals = "1 random hand" if opponents == 1 else f"{opponents} random hands"
    held = f"{hand_text(hole)}: {describe((*hole, *board))}" if board else hand_text(hole)
    paragraphs = (
        f"You hold {held}.",
        f"**Equity: {figure}**\n"
        f"Your average share of the pot against {rivals}, if nobody folds. {source}",
        _pot_odds(question, share, margin or 0),
        _outs(question),
        "A player who bets or calls usually holds better than a random hand.",
    )
    return "\n\n".join(paragraphs)


def _pot_odds(question: HoldemQuestion, share: float, margin: float) -> str:
    if not question.to_call:
        return "**Pot odds: nothing to call**\nStaying in costs you nothing just now."
    call, pot = question.to_call, question.pot
    needed = call / (pot + call)
    odds = (
        f"**Pot odds: {needed:.1%}**\n"
        f"Calling {call:,} to win {pot:,} needs that much equity to break even."
    )
    # The equity supposes that nobody folds, so the verdict must count what they would pay.
    if question.owed:
        needed = call / (pot + call + question.owed)
        odds += f" If the others call too, it needs only {needed:.1%}."
    if abs(share - needed) <= margin:
        verdict = "You have about that, so it is a close call."
    elif share > needed:
        verdict = "You have more, so against random hands a call pays."
    else:
        verdict = "You have less, so against random hands a call loses chips."
    return f"{odds} {verdict}"


def _outs(question: HoldemQuestion) -> str:
    if not question.board:
        return "**Outs:** the cards that would improve your hand are counted from the flop on."
    if len(question.board) == FULL_BOARD:
        return "**Outs:** none, as there are no cards to come."
    found = outs(question.hole, question.board)
    if not found:
        return "**Outs: 0**\nNo next card gives you a better kind of hand of your own."
    count = sum(map(len, found.values()))
    unseen = len(PACK) - len(question.hole) - len(question.board)
    lines = [
        f"**Outs: {count}**",
        f"The next card gives you a better kind of hand {count / unseen:.1%} of the time:",
    ]
    for category, cards in found.items():
        made = category if category in _UNCOUNTED else f"a {category}"
        lines.append(f"• {len(cards)} for {made}: {hand_text(cards)}")
    return "\n".join(lines)
