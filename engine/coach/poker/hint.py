"""A Hold'em hint in words: equity, pot odds and outs."""

from engine.cards.card import PACK, hand_text
from engine.coach.figures import chance, percent
from engine.coach.poker.outs import outs
from engine.games.poker.betting.hand import FULL_BOARD
from engine.games.poker.hand_names import describe
from engine.games.questions import HoldemQuestion
from engine.text.messages import Text, joined, msg, plural

_LEAST_MARGIN = 0.001  # a sample with no losses in it is still only a sample
_OUTS = {
    "pair": msg("• {outs} for a pair: {cards}"),
    "two pairs": msg("• {outs} for two pairs: {cards}"),
    "three of a kind": msg("• {outs} for three of a kind: {cards}"),
    "straight": msg("• {outs} for a straight: {cards}"),
    "flush": msg("• {outs} for a flush: {cards}"),
    "full house": msg("• {outs} for a full house: {cards}"),
    "four of a kind": msg("• {outs} for four of a kind: {cards}"),
    "straight flush": msg("• {outs} for a straight flush: {cards}"),
}


def holdem_hint(question: HoldemQuestion) -> Text:
    from engine.coach.poker.equity import against_random  # loads NumPy

    hole, board = question.hole, question.board
    share, deals, margin = against_random(hole, board, question.opponents)
    if margin is not None:
        margin = max(margin, _LEAST_MARGIN)
    if board:
        held = msg("You hold {cards}: {hand}.", cards=hand_text(hole), hand=describe(hole + board))
    else:
        held = msg("You hold {cards}.", cards=hand_text(hole))
    return joined(
        "\n\n",
        held,
        _equity(question.opponents, share, deals, margin),
        _pot_odds(question, share, margin or 0),
        _outs(question),
        msg("A player who bets or calls usually holds better than a random hand."),
    )


def _equity(opponents: int, share: float, deals: int, margin: float | None) -> Text:
    if margin is None:
        figure = msg("**Equity: {share}**", share=chance(share))
        source = plural(
            "Exact, from the {count} possible deal.",
            "Exact, from all {count} possible deals.",
            deals,
        )
    else:
        figure = msg("**Equity: {share} ± {margin}**", share=chance(share), margin=percent(margin))
        source = plural(
            "Estimated from {count} random deal.", "Estimated from {count} random deals.", deals
        )
    meaning = plural(
        "Your average share of the pot against {count} random hand, if nobody folds.",
        "Your average share of the pot against {count} random hands, if nobody folds.",
        opponents,
    )
    return joined("\n", figure, joined(" ", meaning, source))


def _pot_odds(question: HoldemQuestion, share: float, margin: float) -> Text:
    if not question.to_call:
        free = msg("Staying in costs you nothing just now.")
        return joined("\n", msg("**Pot odds: nothing to call**"), free)
    call, pot = question.to_call, question.pot
    odds = msg("**Pot odds: {share}**", share=percent(call / (pot + call)))
    price = msg(
        "Calling {call} to win {pot} needs that much equity to break even.", call=call, pot=pot
    )
    # The equity supposes that nobody folds, so the verdict must count what they would pay.
    needed = call / (pot + call + question.owed)
    with_others = msg("If the others call too, it needs only {share}.", share=percent(needed))
    if abs(share - needed) <= margin:
        verdict = msg("You have about that, so it is a close call.")
    elif share > needed:
        verdict = msg("You have more, so against random hands a call pays.")
    else:
        verdict = msg("You have less, so against random hands a call loses chips.")
    return joined("\n", odds, joined(" ", price, with_others if question.owed else None, verdict))


def _outs(question: HoldemQuestion) -> Text:
    if not question.board:
        return msg("**Outs:** the cards that would improve your hand are counted from the flop on.")
    if len(question.board) == FULL_BOARD:
        return msg("**Outs:** none, as there are no cards to come.")
    found = outs(question.hole, question.board)
    count = sum(map(len, found.values()))
    heading = msg("**Outs: {outs}**", outs=count)
    if not found:
        return joined(
            "\n", heading, msg("No next card gives you a better kind of hand of your own.")
        )
    unseen = len(PACK) - len(question.hole) - len(question.board)
    often = msg(
        "The next card gives you a better kind of hand {share} of the time:",
        share=percent(count / unseen),
    )
    lines = (
        _OUTS[made].fill(outs=len(cards), cards=hand_text(cards)) for made, cards in found.items()
    )
    return joined("\n", heading, often, *lines)
