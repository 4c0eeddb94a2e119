"""Read one hand of a PHH file into its setup and its list of actions."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from engine.games.poker.betting.hand import Hand
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.phh_toml import load_toml
from engine.games.poker.histories.phh_writer import by_position
from engine.games.poker.histories.units import Amount, Unit, checked_amount, read_written_amount
from engine.games.poker.variant import HOLDEM
from engine.text.errors import CommandError
from engine.text.quoting import quote, shortened

MOST_PLAYERS = 23  # as many as one deck can deal to
_MOST_ACTIONS = 10_000


def read_history(text: str, first_line: int = 1, *, has_header: bool = False) -> HandHistory:
    """`has_header` says that the text begins with a line such as [1], as in a .phhs file."""
    fields = load_toml(text, first_line)
    if has_header:
        fields = next(iter(fields.values()))
        if not isinstance(fields, dict):
            raise CommandError("A hand's header has single brackets, as in [1].")
    variant = _field(fields, "variant")
    if str(variant).strip().upper() != HOLDEM.phh_code:
        raise CommandError(
            f"The variant is {quote(variant)}. Only no-limit Texas Hold'em, "
            f'"{HOLDEM.phh_code}", can be replayed.'
        )
    stacks = [_stack(stack) for stack in _list(fields, "starting_stacks")]
    count = len(stacks)
    if not 2 <= count <= MOST_PLAYERS:
        raise CommandError(
            f"A hand has 2 to {MOST_PLAYERS} players; starting_stacks lists {count}."
        )
    antes = [checked_amount(ante, "An ante") for ante in _list(fields, "antes", count)]
    if min(antes) < 0:
        raise CommandError(f"An ante must be at least 0, not {min(antes)}.")
    blinds = [checked_amount(b, "A blind") for b in _list(fields, "blinds_or_straddles", count)]
    min_bet = _positive(_field(fields, "min_bet"), "min_bet")
    matched = fields.get("ante_trimming_status", False)
    if not isinstance(matched, bool):
        raise CommandError(f"ante_trimming_status is {quote(matched)}, not true or false.")
    actions = _actions(fields)
    unit = Unit.fitting([*filter(None, stacks), *antes, *blinds, min_bet, *_bets(actions)])
    opening = Hand.open(
        [unit.chips(stack) if stack else unit.bottomless for stack in stacks],
        [()] * count,
        by_position(list(map(unit.chips, blinds))),
        unit.chips(min_bet),
        antes=by_position(list(map(unit.chips, antes))),
        matched_antes=matched,
    )
    return HandHistory(_names(fields, count), opening, actions, unit)


def action_words(action: str) -> list[str]:
    return action.partition("#")[0].lower().split()


def _stack(number: object) -> Amount | None:
    """None for `inf`, which is how PHH writes an unknown stack."""
    unknown = isinstance(number, Decimal) and number.is_infinite() and number > 0
    return None if unknown else _positive(number, "A starting stack")


def _positive(number: object, what: str) -> Amount:
    if (amount := checked_amount(number, what)) <= 0:
        raise CommandError(f"{what} must be more than 0, not {amount}.")
    return amount


def _bets(actions: list[str]) -> Iterator[Amount]:
    for action in actions:
        match action_words(action):
            case [_, "cbr", word]:
                with suppress(CommandError):  # a bad amount is reported when it is replayed
                    yield read_written_amount(word)


def _field(fields: dict[str, object], name: str) -> object:
    if name not in fields:
        raise CommandError(f"The field {name} is missing.")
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
    return [shortened(name).strip() or f"p{number}" for number, name in enumerate(given, 1)]


def _actions(fields: dict[str, object]) -> list[str]:
    found = _list(fields, "actions")
    if len(found) > _MOST_ACTIONS:
        raise CommandError(f"The hand has {len(found):,} actions; the limit is {_MOST_ACTIONS:,}.")
    for number, action in enumerate(found, 1):
        if not isinstance(action, str):
            raise CommandError(f"Action {number} is {quote(action)}, which is not text in quotes.")
    return list(map(str, found))
