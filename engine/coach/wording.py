"""Phrases that hints, reviews and the terminal share."""

from collections.abc import Callable, Collection

from engine.cards.card import card_text, hand_text
from engine.games.blackjack.points import best_total, total
from engine.games.questions import BlackjackQuestion

_MOVE_NAMES = {"insure": "Insurance", "decline": "No insurance"}
_MOST_PLACES = 4


def move_name(move: str) -> str:
    return _MOVE_NAMES.get(move, move.capitalize())


def hand_total(question: BlackjackQuestion) -> tuple[int, bool]:
    """The hand's total under its own rules, and whether it is soft."""
    if question.rules == "casino":
        return best_total(question.hand)
    return total(question.hand, ace=11 if question.rules == "simple" else 1), False


def situation(question: BlackjackQuestion) -> str:
    """Such as "A♠️ 7♦️ (soft 18) against 9♣️"."""
    points, soft = hand_total(question)
    hand = f"{hand_text(question.hand)} ({'soft ' * soft}{points})"
    if question.rules != "casino" or question.upcard is None:
        return hand
    return f"{hand} against {card_text(question.upcard)}"


def percent(chance: float, places: int = 1) -> str:
    """Never rounds to a certainty that is not one."""
    least = 10.0 ** -(places + 2)
    if round(chance, 12) not in (0, 1):
        chance = min(max(chance, least), 1 - least)
    return f"{abs(chance):.{places}%}"


def gain(per_unit: float, places: int = 1) -> str:
    """A return for each 100 chips bet, such as "win 12.4"."""
    if not per_unit:
        return "break even"
    return f"{'win' if per_unit > 0 else 'lose'} {amount(100 * abs(per_unit), places)}"


def amount(size: float, places: int = 1) -> str:
    """Never rounds to a nothing that is not one."""
    least = 10.0**-places
    return f"under {least:.{places}f}" if 0 < size < least else f"{size:,.{places}f}"


def places_to_tell_apart(values: Collection[float], write: Callable[[float, int], str]) -> int:
    """The decimal places at which the best value no longer reads the same as the next."""
    top = sorted(values)[-2:]
    enough = (n for n in range(1, _MOST_PLACES) if len({write(v, n) for v in top}) == len(top))
    return next(enough, 1)
