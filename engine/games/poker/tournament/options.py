"""Read what a tournament's host types."""

from engine.games.game import HOST, Context, Options
from engine.games.guild_settings import LARGEST_STAKE, LEAST_BET
from engine.games.poker.table.options import check_table_options
from engine.games.poker.tournament.levels import SPEEDS, SpeedName
from engine.games.poker.variant import HOLDEM, VARIANTS
from engine.games.stakes import read_buyin
from engine.text.amounts import read_amount
from engine.text.errors import Refused
from engine.text.messages import msg, one_of, plural

LONGEST_NAME = 32
MOST_LATE_LEVELS = 10

USUAL_STACK, _LEAST_STACK = 2_000, 500


def check_options(options: Options, context: Context) -> None:
    check_table_options(options, options.buyin is not None, context)
    if options.late is not None and not 0 <= options.late <= MOST_LATE_LEVELS:
        raise Refused(
            plural(
                "Entry can stay open for up to {count} level.",
                "Entry can stay open for up to {count} levels.",
                MOST_LATE_LEVELS,
            )
        )


def read_entry_fee(options: Options, context: Context) -> int:
    if options.buyin is None or context.balances is None:
        return 0
    holding = context.balance(HOST)
    high = min(context.settings.max_buyin, holding)
    return read_buyin(options.buyin, context, low=LEAST_BET, high=high, holding=holding)


def read_stack(options: Options, context: Context) -> int:
    if options.stack is None:
        return USUAL_STACK
    allowed = msg("A stack can be {low} to {high}.", low=_LEAST_STACK, high=LARGEST_STAKE)
    return read_amount(
        options.stack,
        context.language,
        low=_LEAST_STACK,
        high=LARGEST_STAKE,
        holding=None,
        allowed=allowed,
    )


def read_variant(options: Options) -> str:
    if (name := options.game or HOLDEM.name) not in VARIANTS:
        games = one_of(variant.short_title for variant in VARIANTS.values())
        raise Refused(msg("A tournament can be {games}.", games=games))
    return name


def read_speed(options: Options) -> SpeedName:
    for name in SPEEDS:
        if name == (options.speed or "normal"):
            return name
    raise Refused(
        msg("The speed can be {speeds}.", speeds=one_of(s.title for s in SPEEDS.values()))
    )
