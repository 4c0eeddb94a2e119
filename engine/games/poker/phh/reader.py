"""Read a PHH file into the setup of a hand and its list of actions."""

import tomllib
from decimal import Decimal
from typing import NamedTuple

from engine.games.poker.betting.hand import Hand
from engine.games.poker.phh.writer import NO_LIMIT_HOLDEM, by_position
from engine.text.errors import CommandError
from engine.text.quoting import printable

_MOST_PLAYERS = 23  # as many as one deck can deal to
_MOST_ACTIONS = 10_000
_MOST_CHIPS = 10**18
_LONGEST_QUOTE = 40


class History(NamedTuple):
    names: list[str]
    opening: Hand  # with antes and blinds posted, and no cards yet
    actions: list[str]


def read_history(text: str) -> History:
    fields = _toml(text)
    variant = _field(fields, "variant")
    if variant != NO_LIMIT_HOLDEM:
        raise CommandError(
            f"The variant is {quote(variant)}. Only no-limit Texas Hold'em, "
            f'"{NO_LIMIT_HOLDEM}", can be replayed.'
        )
    stacks = [chips(s, "A starting stack", least=1) for s in _list(fields, "starting_stacks")]
    count = len(stacks)
    if not 2 <= count <= _MOST_PLAYERS:
        raise CommandError(
            f"A hand has 2 to {_MOST_PLAYERS} players; starting_stacks lists {count}."
        )
    antes = [chips(ante, "An ante") for ante in _list(fields, "antes", count)]
    blinds = [
        chips(blind, "A blind", least=-_MOST_CHIPS)
        for blind in _list(fields, "blinds_or_straddles", count)
    ]
    min_bet = chips(_field(fields, "min_bet"), "min_bet", least=1)
    matched = fields.get("ante_trimming_status", False)
    if not isinstance(matched, bool):
        raise CommandError(f"ante_trimming_status is {quote(matched)}, not true or false.")
    opening = Hand.open(
        stacks,
        [()] * count,
        by_position(blinds),
        min_bet,
        antes=by_position(antes),
        matched_antes=matched,
    )
    return History(_names(fields, count), opening, _actions(fields))


def chips(number: object, what: str, *, least: int = 0) -> int:
    if isinstance(number, bool) or not isinstance(number, int | Decimal):
        raise CommandError(f"{what} must be a number, not {quote(number)}.")
    if not Decimal(number).is_finite() or not -_MOST_CHIPS <= number <= _MOST_CHIPS:
        raise CommandError(f"{what} must be a known number, up to {_MOST_CHIPS:,}.")
    if number < least:
        raise CommandError(f"{what} must be at least {least}, not {number}.")
    if number != int(number):
        raise CommandError(
            f"{what} is {quote(number)}, but chips are whole. Write amounts in cents."
        )
    return int(number)


def quote(found: object) -> str:
    """Something from the file, made short and safe to print."""
    return f'"{_printable(found)}"'


def _printable(found: object) -> str:
    try:
        text = str(found)
    except ValueError:  # a number of thousands of digits
        return "…"
    shown = printable(text[:_LONGEST_QUOTE])
    return shown + "…" * (len(text) > _LONGEST_QUOTE)


def _toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise CommandError(f"This is not a PHH file, which is TOML: {error}.") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise CommandError("This is not a PHH file: a value is too large or too nested.") from None


def _field(fields: dict[str, object], name: str) -> object:
    if name not in fields:
        raise CommandError(f"The field {name} is missing. A PHH file holds one hand.")
    return fields[name]


def _list(fields: dict[str, object], name: str, count: int | None = None) -> list[object]:
    found = _field(fields, name)
    if not isinstance(found, list):
        raise CommandError(f"{name} must be a list, not {quote(found)}.")
    if count is not None and len(found) != count:
        raise CommandError(f"{name} lists {len(found)} values, for {count} players.")
    return found


def _names(fields: dict[str, object], count: int) -> list[str]:
    given = _list(fields, "players", count) if "players" in fields else [""] * count
    return [_printable(name).strip() or f"p{number}" for number, name in enumerate(given, 1)]


def _actions(fields: dict[str, object]) -> list[str]:
    found = _list(fields, "actions")
    if len(found) > _MOST_ACTIONS:
        raise CommandError(f"The hand has {len(found):,} actions; the limit is {_MOST_ACTIONS:,}.")
    for number, action in enumerate(found, 1):
        if not isinstance(action, str):
            raise CommandError(f"Action {number} is {quote(action)}, which is not text in quotes.")
    return list(map(str, found))
