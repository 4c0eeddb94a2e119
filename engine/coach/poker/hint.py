"""A Hold'em hint in words: the strategy's mix, equity, pot odds and outs."""

from collections.abc import Sequence

from engine.cards.card import PACK, Card, hand_text
from engine.coach.figures import chance, percent
from engine.coach.poker.equity import against_ranges
from engine.coach.poker.outs import outs
from engine.coach.poker.ranges import ranges
from engine.coach.poker.wording import OPINION, mix_text
from engine.games.poker.betting.hand import FULL_BOARD, Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.hand_names import describe
from engine.games.poker.holdem.question import HoldemQuestion
from engine.games.poker.strategy.mix import mix
from engine.text.messages import Text, bold, joined, msg, plural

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
    cards = known_cards(question.hand, question.seat)
    hole, board = cards[:2], cards[2:]
    if board:
        held = msg("You hold {cards}: {hand}.", cards=hand_text(hole), hand=describe(cards))
    else:
        held = msg("You hold {cards}.", cards=hand_text(hole))
    odds = joined("\n", held, _equity(question), _pot_odds(question), _outs(hole, board))
    return joined("\n\n", _moves(question), odds)


def counted_rivals(question: HoldemQuestion) -> list[int]:
    """Before the flop, most who are yet to have a turn will fold, so they are left out."""
    hand, acted = question.hand, _have_acted(question.hand)
    entered = [s for s in question.rivals if hand.board or s in acted or not hand.players[s].stack]
    return entered or [max(question.rivals, key=lambda seat: hand.players[seat].bet)]


def quoted_equity(question: HoldemQuestion) -> float:
    cards = known_cards(question.hand, question.seat)
    held = ranges(question.hand, counted_rivals(question))
    return against_ranges(cards[:2], cards[2:], list(held.values()))


def _have_acted(hand: Hand) -> set[int]:
    return {move.seat for move in hand.moves if move.verb not in ("ante", "blind")}


def _moves(question: HoldemQuestion) -> Text:
    if not question.with_moves:
        return msg("In this hand, hints give the odds but no move. Review will give the moves.")
    if question.hand.actor != question.seat:
        return msg("On your turn, a hint also suggests a move.")
    return joined("\n", bold(mix_text(question.hand, mix(question.hand))), OPINION)


def _equity(question: HoldemQuestion) -> Text:
    rivals, share = counted_rivals(question), chance(quoted_equity(question), 0)
    if not _have_acted(question.hand).intersection(rivals) and len(rivals) == 1:
        return msg(
            "**Equity: about {share}** against one random hand, as no rival has acted.", share=share
        )
    equity = plural(
        "**Equity: about {share}** against the range that {count} rival's betting suggests.",
        "**Equity: about {share}** against the ranges that {count} rivals' betting suggests.",
        len(rivals),
        share=share,
    )
    waiting = len(question.rivals) - len(rivals)
    left_out = plural(
        "That leaves out {count} who is yet to act.",
        "That leaves out {count} who are yet to act.",
        waiting,
    )
    return joined(" ", equity, left_out if waiting else None)


def _pot_odds(question: HoldemQuestion) -> Text:
    hand, seat = question.hand, question.seat
    call, pot = hand.to_call(seat), hand.winnable(seat)
    if not call:
        return msg("**Pot odds: nothing to call.**")
    odds = msg(
        "**Pot odds: {share}**, calling {call} to win {pot}.",
        share=chance(call / (pot + call), 0),
        call=call,
        pot=pot,
    )
    # The equity supposes that these rivals stay, so its price must count what they would pay.
    price = min(hand.price, hand.players[seat].reach)
    rivals = [hand.players[other] for other in counted_rivals(question)]
    owed = sum(max(0, min(price, rival.reach) - rival.bet) for rival in rivals)
    shared = msg("If the others call too, {share}.", share=chance(call / (pot + call + owed), 0))
    chips_left = min(hand.players[seat].reach, hand.rival_reach(seat)) > price
    if chips_left and len(hand.board) < FULL_BOARD:
        meaning = msg("With more betting to come, that alone does not decide a call.")
    else:
        meaning = msg("A call needs that much equity to pay.")
    return joined(" ", odds, shared if owed else None, meaning)


def _outs(hole: Sequence[Card], board: Sequence[Card]) -> Text | None:
    if len(board) in (0, FULL_BOARD):
        return None
    found = outs(hole, board)
    count = sum(map(len, found.values()))
    heading = msg("**Outs: {outs}**", outs=count)
    if not found:
        return joined(
            "\n", heading, msg("No next card gives you a better kind of hand of your own.")
        )
    unseen = len(PACK) - len(hole) - len(board)
    often = msg(
        "The next card gives you a better kind of hand {share} of the time:",
        share=percent(count / unseen),
    )
    lines = (
        _OUTS[made].fill(outs=len(cards), cards=hand_text(cards)) for made, cards in found.items()
    )
    return joined("\n", heading, often, *lines)
