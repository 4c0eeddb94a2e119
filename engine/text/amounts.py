"""Amounts of chips, read as people type them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from engine.games.guild_settings import DAILY_CHIPS
from engine.text.errors import Refused
from engine.text.words import listed

_LONGEST = 24
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_SYNONYMS = {
    **dict.fromkeys(("all in", "all-in", "allin", "max"), "all"),
    **dict.fromkeys(("1/2 pot", "½ pot"), "half pot"),
    "minimum": "min",
}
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
    what: str,
    low: int,
    high: int,
    holding: int | None,
    named: Mapping[str, int] | None = None,
) -> int:
    """Read `text` as `low` to `high` chips, or refuse it with the reason and that range.

    `what` names the amount: "A bet". `holding` is what "all" and "half" refer to, if anything,
    unless the caller has `named` amounts of its own. A named amount stops at `high`.
    """
    allowed = f"{what} can be {low:,} to {high:,} chips."
    if high < low:
        raise Refused(
            f"{what} is at least {low:,} chips, and you have {holding:,}. "
            f"/daily gives {DAILY_CHIPS} more, and practice games are free."
        )
    if named is None:
        named = {} if holding is None else {"half": holding // 2, "all": holding}
    text = " ".join(text.casefold().split()).strip('"“”`').removeprefix("to ")
    if (name := _SYNONYMS.get(text, text)) in named:
        amount = min(named[name], high)
    else:
        try:
            amount = _number(text, named)
        except Refused as fault:
            raise Refused(f"{fault} {allowed}") from None
    if amount < low:
        raise Refused(f"{amount:,} is too little. {allowed}")
    if amount > high:
        cause = f"You have only {holding:,}." if high == holding else f"{amount:,} is too much."
        raise Refused(f"{cause} {allowed}")
    return amount


def _number(text: str, names: Iterable[str]) -> int:
    if len(text) > _LONGEST:
        raise Refused("That amount is too long.")
    match = _AMOUNT.fullmatch(text)
    if not match:
        examples = listed(("250", "1,000", "2.5k", *names), "or")
        raise Refused(f"That is not a clear amount. Try {examples}.")
    part = match["part"] or ""
    if len(part) == 3 and not match["scale"]:
        raise Refused("A dot before three digits can be read two ways. Write 1000 or 1,000.")
    digits = re.sub(r"\D", "", match["whole"]) + part
    amount = Fraction(int(digits), 10 ** len(part)) * _SCALES[match["scale"]]
    if amount.denominator != 1:
        raise Refused("Chips are whole.")
    return -int(amount) if match["sign"] in {"-", "−"} else int(amount)
