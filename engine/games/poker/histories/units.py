"""Between a file's amounts, which may have decimals, and the whole chips that our rules count."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple, Self

from engine.text.errors import CommandError
from engine.text.quoting import quote

Amount = int | Decimal

_LARGEST = 10**18
_MOST_PLACES = 30  # a third of a pot, as pokerkit writes it, has 28 digits
_CENTS = 2
_WRITTEN = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d{1,9})?")


class Unit(NamedTuple):
    """One chip, as a number of decimal places."""

    places: int

    @classmethod
    def fitting(cls, amounts: Iterable[Amount]) -> Self:
        """A whole chip if all are whole. Otherwise a cent, or less if an amount needs it."""
        places = 0
        for amount in set(amounts):
            denominator = amount.as_integer_ratio()[1]
            while 10**places % denominator:
                places = max(_CENTS, places + 1)
        return cls(places)

    @property
    def bottomless(self) -> int:
        """A stack that no hand's bets can use up, to stand in for an unknown one."""
        return self.chips(100 * _LARGEST)

    def chips(self, amount: Amount) -> int:
        # In integers, since Decimal's own arithmetic rounds to 28 digits.
        numerator, denominator = amount.as_integer_ratio()
        return int(numerator * 10**self.places // denominator)

    def amount(self, chips: int) -> Decimal:
        return Decimal(f"{chips}e-{self.places}")

    def text(self, chips: int) -> str:
        return format(self.amount(chips), ",f")


def checked_amount(number: object, what: str) -> Amount:
    if isinstance(number, bool) or not isinstance(number, Amount):
        raise CommandError(f"{what} must be a number, not {quote(number)}.")
    is_finite = isinstance(number, int) or number.is_finite()
    if not is_finite or not -_LARGEST <= number <= _LARGEST:
        raise CommandError(f"{what} must be a known number, up to {_LARGEST:,}.")
    if isinstance(number, Decimal) and int(number.as_tuple().exponent) < -_MOST_PLACES:
        raise CommandError(f"{what} has too many decimal places: the limit is {_MOST_PLACES}.")
    return number


def read_written_amount(word: str) -> Amount:
    number = Decimal(word.replace(",", "")) if _WRITTEN.fullmatch(word) else word
    return checked_amount(number, "A bet or raise")
