"""A hand in words. Nothing here names a hole card that was not shown."""

from collections.abc import Sequence

from engine.cards.card import hand_text
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.pots import awards, known_cards, pots
from engine.games.poker.ranking import describe
from engine.text.words import listed

STREETS = {0: "Pre-flop", 3: "Flop", 4: "Turn", 5: "River"}

_PHRASES = {
    "ante": "antes {:,}",
    "blind": "posts {:,}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {:,}",
    "bet": "bets {:,}",
    "raise": "raises to {:,}",
    "return": "takes back {:,} uncalled",
    "muck": "mucks",
}


def phrase(move: Move) -> str:
    return _PHRASES[move.verb].format(move.amount) + (", all-in" if move.all_in else "")


def streets(hand: Hand, names: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each street so far: a heading with its cards, and its moves."""
    told, seen = [], 0
    for size, street in STREETS.items():
        if size <= len(hand.board):
            heading = f"{street}: {hand_text(hand.board[seen:size])}" if size else street
            moves = [f"{names[m.seat]} {phrase(m)}." for m in hand.moves if m.street == size]
            told.append((heading, moves))
            seen = size
    return told


def showdown(hand: Hand, names: Sequence[str]) -> list[str]:
    return [
        f"{names[seat]} shows {hand_text(cards[:2])}: {describe(cards)}."
        if (cards := known_cards(hand, seat))
        else f"{names[seat]} does not show."
        for seat in hand.shown
    ]


def verdicts(hand: Hand, names: Sequence[str]) -> list[str]:
    """Who won each pot, and with what."""
    shares = awards(hand)
    lines = []
    for number, (pot, share) in enumerate(zip(pots(hand), shares, strict=True)):
        first = next(iter(share))
        winners = listed((names[seat] for seat in share), "and")
        verb = "wins" if len(share) == 1 else "split"
        cards = known_cards(hand, first) if first in hand.shown else ()
        reason = f" with {describe(cards)}" if cards else ""
        beaten = (known_cards(hand, s) for s in hand.shown if s in pot.seats and s not in share)
        if cards and describe(cards) in map(describe, filter(None, beaten)):
            reason += ", on the kicker"
        prize = pot_name(number, len(shares))
        lines.append(f"{winners} {verb} the {prize} of {sum(share.values()):,}{reason}.")
    return lines


def pot_name(number: int, count: int) -> str:
    if count == 1:
        return "pot"
    if number == 0:
        return "main pot"
    if count == 2:
        return "side pot"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number, "th")
    return f"{number}{suffix} side pot"
