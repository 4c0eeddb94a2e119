"""A Hold'em hint in words: what to do and why, and then the mix, equity, price and outs."""

from collections.abc import Sequence

from engine.cards.card import PACK, Card, hand_text
from engine.coach.figures import chance, percent
from engine.coach.poker.odds import counted_rivals, figures_for, have_acted
from engine.coach.poker.outs import outs
from engine.coach.poker.reasons import first_sentence, likeliest
from engine.coach.poker.wording import mix_text, move_text
from engine.games.poker.analysis.analyse import FOLD, Analysis, Figures, analyse
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards, pot_odds
from engine.games.poker.hand_names import describe
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.table.question import PokerQuestion
from engine.text.messages import Text, bold, joined, msg, plural

_NOTICEABLE = 0.015  # the least difference between two needed equities that is mentioned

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


def holdem_hint(question: PokerQuestion) -> Text:
    hand, seat = question.hand, question.seat
    analysis = analyse(hand, question.field) if hand.actor == seat else None
    figures = figures_for(hand, seat, question.field, analysis)
    cards = known_cards(hand, seat)
    hole, board = cards[:2], cards[2:]
    is_final = analysis is not None and analysis.figures is not None
    equity = _equity(hand, seat, figures, is_final=is_final)
    price = _price(question, analysis, figures)
    odds = joined("\n", held_text(hand, seat), equity, price, _outs(hole, board))
    return joined("\n\n", _moves(question, analysis, figures), odds)


def held_text(hand: Hand, seat: int) -> Text:
    cards = hand_text(hand.players[seat].hole)
    if not hand.board:
        return msg("You hold {cards}.", cards=cards)
    return msg("You hold {cards}: {hand}.", cards=cards, hand=describe(known_cards(hand, seat)))


def pot_odds_text(hand: Hand, seat: int) -> Text:
    if not (call := hand.to_call(seat)):
        return msg("**Pot odds: nothing to call.**")
    return msg(
        "**Pot odds: {share}**, calling {call} to win {pot}.",
        share=chance(pot_odds(hand, seat), 0),
        call=call,
        pot=hand.winnable(seat),
    )


def _moves(question: PokerQuestion, analysis: Analysis | None, figures: Figures) -> Text:
    if not question.with_moves:
        return msg("In this hand, hints give the odds but no move. Review will give the moves.")
    if analysis is None:
        return msg("On your turn, a hint also suggests a move.")
    hand = question.hand
    move = move_text(likeliest(analysis.mix).as_move(hand))
    mixed = msg("A strong player varies it: {mix}.", mix=mix_text(hand, analysis.mix))
    sentence = first_sentence(hand, analysis, figures, move)
    return joined("\n", bold(sentence), mixed if len(analysis.mix) > 1 else None)


def _equity(hand: Hand, seat: int, figures: Figures, *, is_final: bool) -> Text:
    rivals, share = counted_rivals(hand, seat), chance(figures.equity, 0)
    if not have_acted(hand).intersection(rivals) and len(rivals) == 1:
        return msg(
            "**Equity: about {share}** against one random hand, as no rival has acted.", share=share
        )
    equity = plural(
        "**Equity: about {share}**, your chance against my guess at {count} rival's hand.",
        "**Equity: about {share}**, your chance against my guess at {count} rivals' hands.",
        len(rivals),
        share=share,
    )
    waiting = 0 if is_final else len(hand.live) - 1 - len(rivals)
    left_out = plural(
        "That leaves out {count} who is yet to act.",
        "That leaves out {count} who are yet to act.",
        waiting,
    )
    return joined(" ", equity, left_out if waiting else None)


def _price(question: PokerQuestion, analysis: Analysis | None, figures: Figures) -> Text:
    hand, seat = question.hand, question.seat
    odds, for_chips = pot_odds_text(hand, seat), pot_odds(hand, seat)
    if not hand.to_call(seat):
        return odds
    needed, differs = chance(figures.needed, 0), figures.needed - for_chips
    adjusted = None
    if question.field and differs > _NOTICEABLE:
        adjusted = msg(
            "You need {share} here, as losing chips puts your prize at risk.", share=needed
        )
    elif abs(differs) > _NOTICEABLE:
        adjusted = msg("With what the others may do, you need {share}.", share=needed)
    if analysis and analysis.figures:
        return joined(" ", odds, adjusted or msg("A call needs that much equity to pay."))
    # The equity supposes that these rivals stay, so its price must count what they would pay.
    if (with_callers := pot_odds(hand, seat, counted_rivals(hand, seat))) < for_chips:
        shared = msg("If the others call too, {share}.", share=chance(with_callers, 0))
        adjusted = adjusted or shared
    price = min(hand.price, hand.players[seat].reach)
    chips_left = min(hand.players[seat].reach, hand.rival_reach(seat)) > price
    # If the hint gave the price as its reason, "that alone does not decide" would contradict it.
    if analysis and question.with_moves and have_acted(hand):
        chips_left &= (likeliest(analysis.mix) == FOLD) == (figures.equity > figures.needed)
    more = msg("With more betting to come, that alone does not decide a call.")
    return joined(" ", odds, adjusted, more if chips_left else None)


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
