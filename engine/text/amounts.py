"""Amounts of chips, read as people type them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from engine.text.errors import Refused
from engine.text.messages import Text, joined, msg, one_of, typed

_LONGEST = 24
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_SYNONYMS = {
    **dict.fromkeys(("all in", "all-in", "allin", "max"), "all"),
    **dict.fromkeys(("1/2 pot", "½ pot"), "half pot"),
    "minimum": "min",
}
_EXAMPLES = ("250", "1,000", "2.5k")
_AMOUNT = re.compile(
    r"""(?P<sign>[-−+]?)\ ?
        (?P<whole>[1-9]\d{0,2}(?P<mark>[,\ '’_])\d{3}(?:(?P=mark)\d{3})* | \d+ | (?=\.\d))
        (?:\.(?P<part>\d+))?
        \ ?(?P<scale>[km]?)(?:\ ?chips?)?""",
    re.VERBOSE,
)


def read_amount(
    text: str,
    *,
    low: int,
    high: int,
    holding: int | None,
    allowed: Text,
    named: Mapping[str, int] | None = None,
) -> int:
    """Read `text` as `low` to `high` chips, or refuse it with the reason.

    `allowed` states that range, after any refusal. `holding` is what "all" and "half" refer to, if
    anything, unless the caller has `named` amounts of its own. A named amount stops at `high`.
    """
    if named is None:
        named = {} if holding is None else {"half": holding // 2, "all": holding}
    text = " ".join(text.casefold().split()).strip('"“”`').removeprefix("to ")
    if (name := _SYNONYMS.get(text, text)) in named:
        amount = min(named[name], high)
    else:
        try:
            amount = _number(text, named)
        except Refused as fault:
            raise Refused(joined(" ", fault.text, allowed)) from None
    if low <= amount <= high:
        return amount
    if amount < low:
        cause = msg("{amount} is too little.", amount=amount)
    elif high == holding:
        cause = msg("You have only {amount}.", amount=high)
    else:
        cause = msg("{amount} is too much.", amount=amount)
    raise Refused(joined(" ", cause, allowed))


def short_amount(chips: int) -> Text:
    """Rounded down to four characters or so: 950, 1.2k, 12k, 3.4m."""
    for suffix, scale in reversed(_SCALES.items()):
        if chips >= scale > 1:
            tenths = chips * 10 // scale
            return typed(f"{tenths / 10 if tenths < 100 else tenths // 10:g}{suffix}")
    return typed(str(chips))


def _number(text: str, names: Iterable[str]) -> int:
    if len(text) > _LONGEST:
        raise Refused(msg("That amount is too long."))
    match = _AMOUNT.fullmatch(text)
    if not match:
        examples = one_of(map(typed, (*_EXAMPLES, *names)))
        raise Refused(msg("That is not a clear amount. Try {examples}.", examples=examples))
    part = match["part"] or ""
    if len(part) == 3 and not match["scale"]:
        raise Refused(
            msg(
                "A dot before three digits can be read two ways. Write {examples}.",
                examples=one_of(map(typed, ("1000", "1,000"))),
            )
        )
    digits = re.sub(r"\D", "", match["whole"]) + part
    amount = Fraction(int(digits), 10 ** len(part)) * _SCALES[match["scale"]]
    if amount.denominator != 1:
        raise Refused(msg("Chips are whole."))
    return -int(amount) if match["sign"] in {"-", "−"} else int(amount)
