"""Chances and amounts, rounded so that they never mislead."""

from collections.abc import Callable, Collection

from engine.text.messages import Number, Text, msg

_MOST_PLACES = 4


def percent(share: float, places: int = 1) -> Text:
    return msg("{number}%", number=_rounded(100 * share, places))


def chance(share: float, places: int = 1) -> Text:
    """A percentage that shows 0% or 100% only if that is exact."""
    least = 10.0 ** -(places + 2)
    if round(share, 12) not in (0, 1):
        share = min(max(share, least), 1 - least)
    return percent(abs(share), places)


def gain(per_unit: float, places: int = 1) -> Text:
    """A return for each 100 chips bet, such as "win 12.4"."""
    if not per_unit:
        return msg("break even")
    message = msg("win {amount}") if per_unit > 0 else msg("lose {amount}")
    return message.fill(amount=amount(100 * abs(per_unit), places))


def amount(size: float, places: int = 1) -> Text:
    """An amount above zero is never shown as 0."""
    least = 10.0**-places
    if 0 < size < least:
        return msg("under {number}", number=_rounded(least, places))
    return _rounded(size, places)


def places_to_tell_apart(values: Collection[float], write: Callable[[float, int], Text]) -> int:
    """The decimal places at which the best value no longer rounds to the same as the next."""
    top = sorted(values)[-2:]
    return next((n for n in range(1, _MOST_PLACES) if write(top[0], n) != write(top[-1], n)), 1)


def _rounded(value: float, places: int) -> Number:
    return Number(round(value, places), f",.{places}f")
