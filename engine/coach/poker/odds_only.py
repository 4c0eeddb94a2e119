"""Hints and reviews in a variant with no trained strategy: equity and the price, and no verdict."""

from collections.abc import Iterator

from engine.coach.figures import chance
from engine.coach.poker.hint import held_text, pot_odds_text
from engine.coach.poker.odds import counted_rivals
from engine.coach.poker.review import NO_DECISION, TIMED_OUT, hand_heading, own_decisions, spot_text
from engine.coach.poker.wording import move_text
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.pots import pot_odds
from engine.games.poker.sampled_equity import sampled_equity
from engine.games.poker.table.question import PokerQuestion, PokerReview
from engine.text.messages import Text, joined, msg, plural

_DEALS = 6_000  # for an error of about a point
_MOST_LISTED = 12


def hint(question: PokerQuestion) -> Text:
    hand, seat = question.hand, question.seat
    rivals = len(counted_rivals(hand, seat))
    equity = plural(
        "**Equity: about {share}** against {count} random hand.",
        "**Equity: about {share}** against {count} random hands.",
        rivals,
        share=_equity(hand, seat),
    )
    waiting = len(hand.live) - 1 - rivals
    left_out = plural(
        "That leaves out {count} who is yet to act.",
        "That leaves out {count} who are yet to act.",
        waiting,
    )
    equity_line = joined(" ", equity, left_out if waiting else None)
    odds = joined("\n", held_text(hand, seat), equity_line, pot_odds_text(hand, seat))
    return joined("\n\n", odds, _caveat(hand))


def review_drafts(review: PokerReview) -> Iterator[Text]:
    """The review, and then without more and more of its first entries."""
    own = own_decisions(review)
    if not own:
        yield NO_DECISION
        return
    heading = hand_heading(review)
    entries = [_entry(hand, move, review) for hand, move in own[-_MOST_LISTED:]]
    for kept in range(len(entries), 0, -1):
        more = len(own) - kept
        rest = plural("…and {count} more.", "…and {count} more.", more) if more else None
        yield joined("\n\n", heading, *entries[-kept:], rest, _caveat(review.hand))


def _entry(hand: Hand, move: Move, review: PokerReview) -> Text:
    if len(hand.moves) in review.timeouts:
        return joined("\n", spot_text(hand, move.seat), TIMED_OUT.fill(move=move_text(move)))
    rivals = len(counted_rivals(hand, move.seat))
    made, share = move_text(move), _equity(hand, move.seat)
    said = plural(
        "You: {move}. Equity: about {share} against {count} hand.",
        "You: {move}. Equity: about {share} against {count} hands.",
        rivals,
        move=made,
        share=share,
    )
    if hand.to_call(move.seat):
        said = plural(
            "You: {move}. Equity: about {share} against {count} hand. Pot odds: {needed}.",
            "You: {move}. Equity: about {share} against {count} hands. Pot odds: {needed}.",
            rivals,
            needed=chance(pot_odds(hand, move.seat), 0),
            move=made,
            share=share,
        )
    return joined("\n", spot_text(hand, move.seat), said)


def _equity(hand: Hand, seat: int) -> Text:
    return chance(sampled_equity(hand, seat, [0] * len(counted_rivals(hand, seat)), _DEALS), 0)


def _caveat(hand: Hand) -> Text:
    return msg(
        "I have no solved strategy for {game}, so I give the odds and no move. Equity is against "
        "random hands, and a rival who bets usually holds better.",
        game=hand.variant.short_title,
    )
