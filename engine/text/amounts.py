"""Amounts of chips, read as people type them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import Number, Text, joined, msg, msg_for, one_of
from engine.text.vocabulary import Vocabulary

NAMES = {
    "all": msg_for("typed amount", "all"),
    "half": msg_for("typed amount", "half"),
    "min": msg_for("typed amount", "min"),
    "half pot": msg_for("typed amount", "half pot"),
    "pot": msg_for("typed amount", "pot"),
}
_WORDS = Vocabulary(
    [NAMES["all"], msg_for("spellings", "all in, allin, everything")],
    [msg_for("spellings", "max, maximum")],
    [NAMES["half"], msg_for("spellings", "one half, a half")],
    [NAMES["min"], msg_for("spellings", "minimum, min raise")],
    [NAMES["half pot"], msg_for("spellings", "1/2 pot, ½ pot, half the pot")],
    [NAMES["pot"], msg_for("spellings", "the pot, full pot")],
    [msg_for("spellings", "k, thousand")],
    [msg_for("spellings", "m, million")],
    [msg_for("spellings", "chips, chip")],
    [msg_for("spellings", "a, an, one")],
    # Translators: as in "raise to 500".
    [msg_for("spellings", "to")],
    # Translators: as in "raise by 500".
    [msg_for("spellings", "by")],
)
_SHORT = {
    # Translators: millions, on a narrow button. The suffix must be a spelling of "m, million".
    1_000_000: msg_for("short amount", "{number}m"),
    # Translators: thousands, likewise.
    1_000: msg_for("short amount", "{number}k"),
}
_LONGEST = 24
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_AMOUNT = re.compile(r"(?P<sign>[-−+]?) ?(?P<digits>[\d., '_]*\d) ?(?P<scale>[km]?)\.?(?: ?chips)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[., '_])\d{3}(?:(?P=mark)\d{3})*")
_DECIMAL = re.compile(r"(?P<whole>.*)(?P<mark>[.,])(?P<part>\d+)")
_ONE_OF_SCALE = re.compile(r"(?:a )?([km])(?: chips)?")  # as in "mille" and "a million chips"
_WHOLE_WORD = re.compile(r"\w{3}")  # a stray "m" must not be taken for a million
_TENTHS_AFTER_K = re.compile(r"(\d+)k(\d)")  # as in 2k5
_RAISE_BY = re.compile(r"(?:[+＋]|by(?![a-z]))(.+)")


def read_amount(
    text: str,
    language: Language,
    *,
    low: int,
    high: int,
    holding: int | None,
    allowed: Text,
    named: Mapping[str, int] | None = None,
    all_is_exact: bool = False,
) -> int:
    """Read `text` as `low` to `high` chips, or refuse it with the reason.

    `allowed` states that range, after any refusal. `holding` is what "all" and "half" refer to, if
    anything, unless the caller has `named` amounts of its own. A named amount stops at `high`,
    but with `all_is_exact` a larger "all" is refused, and only "max" stops there.
    """
    if named is None:
        named = {} if holding is None else {"half": holding // 2, "all": holding}
    text = _in_english(text, language)
    if text == "all" and all_is_exact:
        amount = named["all"]
    elif text == "max" and "all" in named:
        amount = min(named["all"], high)
    elif text in named:
        amount = min(named[text], high)
    else:
        try:
            amount = _number(text, language, named)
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


def increase_in(text: str, language: Language) -> str | None:
    """The "200" of "+200" or "by 200". None if the text gives a total."""
    more = _RAISE_BY.fullmatch(_WORDS.read(text, language))
    return more[1] if more else None


def short_amount(chips: int) -> Text:
    """Rounded down to four characters or so: 950, 1.2k, 12k, 3.4m."""
    for scale, short in _SHORT.items():
        if chips >= scale:
            tenths = chips * 10 // scale
            return short.fill(number=Number(tenths / 10 if tenths < 100 else tenths // 10, "g"))
    return Number(chips)


def _in_english(typed: str, language: Language) -> str:
    typed = typed.strip().lstrip("¡").rstrip(".!").strip()  # phones end a word like a sentence
    text = _WORDS.read(typed, language).removeprefix("to ")
    if (name := text.removeprefix("a ")) in (*NAMES, "max"):
        return name
    if _WHOLE_WORD.search(typed) and (one := _ONE_OF_SCALE.fullmatch(text)):
        return f"1{one[1]}"
    if tenths := _TENTHS_AFTER_K.fullmatch(text):
        return f"{tenths[1]}{tenths[2]}00"
    return text


def _number(text: str, language: Language, names: Iterable[str]) -> int:
    if len(text) > _LONGEST:
        raise Refused(msg("That amount is too long."))
    match = _AMOUNT.fullmatch(text)
    value = _value(match["digits"], language, scaled=bool(match["scale"])) if match else None
    if not match or value is None:
        examples = one_of(
            (Number(250), Number(1000), short_amount(2500), *map(NAMES.__getitem__, names))
        )
        raise Refused(msg("That is not a clear amount. Try {examples}.", examples=examples))
    amount = value * _SCALES[match["scale"]]
    if amount.denominator != 1:
        raise Refused(msg("Chips are whole."))
    return -int(amount) if match["sign"] in {"-", "−"} else int(amount)


def _value(digits: str, language: Language, *, scaled: bool) -> Fraction | None:
    """Another language's marks are accepted where they have only one reading."""
    if digits.isdecimal():
        return Fraction(int(digits))
    decimal_mark = language.decimal_mark
    if _GROUPED.fullmatch(digits):
        if scaled and digits.count(".") == 1 and "." not in (decimal_mark, language.group_mark):
            raise _two_readings(digits)  # French uses no ".", so 1.250k could be either
        if digits.count(decimal_mark) != 1:
            return Fraction(_whole(digits))
        if not scaled:
            raise _two_readings(digits)
    split = _DECIMAL.fullmatch(digits)
    if not split or (split["mark"] != decimal_mark and not scaled):
        return None
    whole, part = split["whole"] or "0", split["part"]
    if split["mark"] in whole or not (whole.isdecimal() or _GROUPED.fullmatch(whole)):
        return None
    return Fraction(_whole(whole + part), 10 ** len(part))


def _whole(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))


def _two_readings(digits: str) -> Refused:
    large = _whole(digits)
    return Refused(
        msg(
            "{typed} can be read two ways, as {small} or as {large}. Write it without the mark.",
            typed=digits,
            small=Number(large / 1000, "g"),
            large=Number(large, "d"),
        )
    )
