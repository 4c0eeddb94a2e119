"""Read what a host types: the buy-in, the blinds and the clock."""

import re

from engine.games.game import HOST, Context, Options
from engine.games.guild_settings import LARGEST_STAKE, TURN_SECONDS
from engine.games.poker.computers.play import LEVELS, Level
from engine.games.poker.table.options import check_table_options
from engine.games.stakes import read_buyin
from engine.text.amounts import read_amount
from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import msg, one_of, plural, typed

PRACTICE_STACK = 1_000
LEAST_BIG_BLINDS = 20  # that a player sits down with
BLINDS_EXAMPLE = one_of(map(typed, ("5/10", "10")))

_BETWEEN_BLINDS = re.compile(r"\s*[/\\\-–—]\s*")


def check_options(options: Options, staked: bool, context: Context) -> None:
    check_table_options(options, staked, context)
    if options.clock is not None and options.clock not in TURN_SECONDS:
        raise Refused(
            plural(
                "A turn can be {low} to {count} second.",
                "A turn can be {low} to {count} seconds.",
                TURN_SECONDS[-1],
                low=TURN_SECONDS[0],
            )
        )


def read_level(options: Options) -> Level:
    if options.level is None:
        return "normal"
    if options.buyin is not None:
        raise Refused(
            msg("A level is for computers, and they play only at a table with no buy-in.")
        )
    for level in LEVELS:
        if level == options.level:
            return level
    raise Refused(msg("The level can be {levels}.", levels=one_of(LEVELS.values())))


def read_stakes(
    options: Options, staked: bool, context: Context
) -> tuple[int, tuple[int, int] | None]:
    """The buy-in, and the blinds if they are named."""
    if options.buyin is None:
        if options.blinds is None:
            return PRACTICE_STACK, None
        blinds = read_blinds(options.blinds, context.language, LARGEST_STAKE // LEAST_BIG_BLINDS)
        return max(PRACTICE_STACK, LEAST_BIG_BLINDS * blinds[1]), blinds
    most = context.settings.max_buyin
    holding = context.balance(HOST) if staked else PRACTICE_STACK
    high = min(most, holding) if staked else most
    buyin = read_buyin(options.buyin, context, high=high, holding=holding)
    if options.blinds is None:
        return buyin, None
    return buyin, read_blinds(options.blinds, context.language, buyin // LEAST_BIG_BLINDS)


def read_blinds(text: str, language: Language, most: int) -> tuple[int, int]:
    """The small and the big blind. One amount alone is the big blind."""
    parts = _BETWEEN_BLINDS.split(text.strip().strip('"“”`'))
    if len(parts) > 2 or not all(parts):
        raise Refused(msg("Write the blinds as {examples}.", examples=BLINDS_EXAMPLE))
    allowed = msg("With this buy-in, the big blind can be 2 to {most}.", most=most)
    big = read_amount(parts[-1], language, low=2, high=most, holding=None, allowed=allowed)
    if len(parts) == 1:
        return big // 2, big
    allowed = msg("The small blind comes first, and can be 1 to {most}.", most=big - 1)
    return read_amount(parts[0], language, low=1, high=big - 1, holding=None, allowed=allowed), big
