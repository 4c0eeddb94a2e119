"""Read one hand of a PHH file."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from engine.games.poker.betting.hand import Hand
from engine.games.poker.histories.hand_history import MOST_ACTIONS, MOST_PLAYERS, HandHistory
from engine.games.poker.histories.phh_actions import action_words, play_actions
from engine.games.poker.histories.phh_toml import load_toml
from engine.games.poker.histories.phh_writer import LIVE_ANTES, SMALL_BLIND, by_position
from engine.games.poker.histories.units import Amount, Unit, checked_amount, read_written_amount
from engine.games.poker.variant import VARIANTS, Variant
from engine.text.errors import CommandError
from engine.text.quoting import quote, shortened


def read_history(text: str, first_line: int = 1, *, has_header: bool = False) -> HandHistory:
    """`has_header` says that the text begins with a line such as [1], as in a .phhs file."""
    fields = load_toml(text, first_line)
    if has_header:
        fields = next(iter(fields.values()))
        if not isinstance(fields, dict):
            raise CommandError("A hand's header has single brackets, as in [1].")
    variant = _variant(_field(fields, "variant"))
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
    small = _positive(fields[SMALL_BLIND], SMALL_BLIND) if SMALL_BLIND in fields else 0
    actions = _actions(fields)
    unit = Unit.fitting([*filter(None, stacks), *antes, *blinds, min_bet, small, *_bets(actions)])
    posted, dead = (by_position(list(map(unit.chips, each))) for each in (blinds, antes))
    for seat in range(count) if LIVE_ANTES in fields else ():
        if seat + 1 in _list(fields, LIVE_ANTES) and not posted[seat]:
            posted[seat], dead[seat] = -dead[seat], 0
    starts = [unit.chips(stack) if stack else None for stack in stacks]
    opening = Hand.open(
        [start or unit.bottomless for start in starts],
        [()] * count,
        posted,
        unit.chips(min_bet),
        antes=dead,
        matched_antes=matched,
        variant=variant,
        small_blind=unit.chips(small) or None,
        antes_count=True,
    )
    names, number = _names(fields, count), fields.get("hand")
    hand, has_shows = play_actions(opening, actions, unit)
    number = number if isinstance(number, int) else 0
    return HandHistory(names, starts, posted, hand, unit, number, has_shows=has_shows)


def _variant(code: object) -> Variant:
    for variant in VARIANTS.values():
        if str(code).strip().upper() == variant.phh_code:
            return variant
    known = " and ".join(f'{v.pokerstars_name}, "{v.phh_code}",' for v in VARIANTS.values())
    raise CommandError(f"The variant is {quote(code)}. Only {known} can be replayed.")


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
    if len(found) > MOST_ACTIONS:
        raise CommandError(f"The hand has {len(found):,} actions; the limit is {MOST_ACTIONS:,}.")
    for number, action in enumerate(found, 1):
        if not isinstance(action, str):
            raise CommandError(f"Action {number} is {quote(action)}, which is not text in quotes.")
    return list(map(str, found))
