"""A finished hand of Hold'em: one player's mistakes with their costs, and then the rest."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.cards.card import hand_text
from engine.coach.figures import amount, chance
from engine.coach.poker.costs import Costs
from engine.coach.poker.reasons import likeliest
from engine.coach.poker.wording import move_text
from engine.games.poker.analysis.analyse import CALL, FOLD, Analysis, analyse
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.story import STREETS
from engine.games.poker.field import Field
from engine.games.poker.strategy.mix import Play
from engine.games.poker.table.question import PokerReview, without_leavers
from engine.text.messages import Text, Verbatim, bold, joined, msg, plural

_MOST_JUDGED = 12  # the latest decisions, so that a war of raises is bounded work
_RARE = 10  # percent
_MOST_PRICED = 4  # of those that the coach would not make
NO_DECISION = msg("You had no decision to make in that hand, so there is nothing to review.")
TIMED_OUT = msg("⏳ {move} was played for you, as you were away or out of time.")
NOT_BY_RESULTS = msg(
    "Moves are judged by what you could see and a guess at your rivals' hands, not by how the "
    "hand turned out."
)


class Verdict(NamedTuple):
    hand: Hand
    move: Move
    kind: Literal["right", "close", "mistake", "unpriced", "timeout"]
    analysis: Analysis | None = None
    cost: float = 0
    is_advised: bool = True  # False if the coach would never make it


def review_drafts(review: PokerReview) -> Iterator[Text]:
    """The review, and then without more and more of its last entries."""
    verdicts, skipped = _verdicts(review)
    if not verdicts:
        yield NO_DECISION
        return
    mistakes = sorted((v for v in verdicts if v.kind == "mistake"), key=lambda v: -v.cost)
    others = (verdict for verdict in verdicts if verdict.kind != "mistake")
    entries = [entry(verdict, review.field) for verdict in (*mistakes, *others)]
    if mistakes:
        found = plural("{count} mistake", "{count} mistakes", len(mistakes))
    elif all(verdict.kind == "timeout" for verdict in verdicts):
        found = msg("no move of your own")
    elif skipped or any(verdict.kind in ("close", "unpriced") for verdict in verdicts):
        found = msg("no clear mistake")
    else:
        found = msg("well played")
    heading = msg(
        "**Hand {number}, with {cards}: {verdict}**",
        number=review.number,
        cards=hand_text(review.hand.players[review.seat].hole),
        verdict=found,
    )
    for dropped in range(len(entries)):
        more = dropped + skipped
        rest = plural("…and {count} more.", "…and {count} more.", more) if more else None
        yield joined("\n\n", heading, *entries[: len(entries) - dropped], rest, NOT_BY_RESULTS)


def own_decisions(review: PokerReview) -> list[tuple[Hand, Move]]:
    """With the hand as it stood before each."""
    return [
        (without_leavers(hand, review.left_at), move)
        for hand, move in decisions(review.hand)
        if move.seat == review.seat
        and not hand.unopposed(move.seat)
        and len(hand.moves) not in review.free_calls
    ]


def judge(hand: Hand, move: Move, field: Field | None, *, priced: bool = True) -> Verdict:
    analysis, play = analyse(hand, field), Play.of(move)
    costs = Costs(hand, field, analysis)
    if costs.advised_as(play):
        share = sum(n for each, n in analysis.mix.items() if each.verb == play.verb)
        return Verdict(hand, move, "right" if share >= _RARE else "close", analysis)
    if not priced:
        return Verdict(hand, move, "unpriced", analysis, is_advised=False)
    cost = costs.of_mistake(play) or 0
    return Verdict(hand, move, "mistake" if cost else "close", analysis, cost, is_advised=False)


def _verdicts(review: PokerReview) -> tuple[list[Verdict], int]:
    """In the order of play, and how many earlier decisions were left out."""
    own, verdicts = own_decisions(review), list[Verdict]()
    for hand, move in reversed(own[-_MOST_JUDGED:]):
        if len(hand.moves) in review.timeouts:
            verdicts.append(Verdict(hand, move, "timeout"))
        else:
            priced = sum(not verdict.is_advised for verdict in verdicts) < _MOST_PRICED
            verdicts.append(judge(hand, move, review.field, priced=priced))
    return verdicts[::-1], len(own) - len(verdicts)


def hand_heading(review: PokerReview) -> Text:
    cards = hand_text(review.hand.players[review.seat].hole)
    return msg("**Hand {number}, with {cards}**", number=review.number, cards=cards)


def entry(verdict: Verdict, field: Field | None) -> Text:
    return joined("\n", spot_text(verdict.hand, verdict.move.seat), _judgement(verdict, field))


def spot_text(hand: Hand, seat: int) -> Text:
    street = joined(
        " ", bold(STREETS[len(hand.board)]), Verbatim(hand_text(hand.board)) if hand.board else None
    )
    pot = hand.winnable(seat)  # or it would not agree with the equity that a call needs
    if owed := hand.to_call(seat):
        return msg("{street}, pot {pot}, {chips} to call", street=street, pot=pot, chips=owed)
    return msg("{street}, pot {pot}", street=street, pot=pot)


def _judgement(verdict: Verdict, field: Field | None) -> Text:
    move, analysis = move_text(verdict.move), verdict.analysis
    if analysis is None:
        return TIMED_OUT.fill(move=move)
    if verdict.kind == "right":
        return msg("✓ You: {move}", move=move)
    best = likeliest(analysis.mix)
    given = {"move": move, "best": move_text(best.as_move(verdict.hand))}
    if verdict.kind == "unpriced":
        return msg("You: {move}. I would choose {best}.").fill(**given)
    if verdict.kind == "close":
        return msg(
            "≈ You: {move}. I would choose {best}, but cannot be sure that it is much better."
        ).fill(**given)
    why = None
    if analysis.figures and {best, Play.of(verdict.move)} == {FOLD, CALL}:
        why = msg(
            "You needed to win {needed} of the time, and would win about {equity}.",
            needed=chance(analysis.figures.needed, 0),
            equity=chance(analysis.figures.equity, 0),
        )
    wrong = msg("⚠️ You: **{move}**. Better: **{best}**.").fill(**given)
    return joined(" ", wrong, _cost_text(verdict.cost, field), why)


def _cost_text(cost: float, field: Field | None) -> Text:
    # Each has a decimal, so none needs a singular.
    if field is None:
        return msg("That cost about **{number} big blinds**.", number=amount(cost))
    if field.in_percent:
        return msg("That cost about **{number}% of the prizes**.", number=amount(cost))
    return msg("That cost about **{number} chips of prize money**.", number=amount(cost))
