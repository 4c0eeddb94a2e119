"""Read a typed bet or buy-in, within the table's limits and the player's means."""

from engine.games.game import Context
from engine.games.guild_settings import LEAST_BUYIN
from engine.text.amounts import NAMES, read_amount, short_amount
from engine.text.errors import Refused
from engine.text.messages import Number, Text, joined, msg, one_of, plural

BET_EXAMPLES = one_of((Number(250), short_amount(1000), NAMES["half"], NAMES["all"]))


def read_bet(text: str, context: Context, *, low: int, high: int, holding: int) -> int:
    if high < low:
        raise _too_poor(
            context,
            plural(
                "A bet is at least {count} chip, and you have {holding}.",
                "A bet is at least {count} chips, and you have {holding}.",
                low,
                holding=holding,
            ),
        )
    allowed = bet_range(low, high)
    return read_amount(text, context.language, low=low, high=high, holding=holding, allowed=allowed)


def bet_range(low: int, high: int) -> Text:
    return plural(
        "A bet can be {low} to {count} chip.", "A bet can be {low} to {count} chips.", high, low=low
    )


def read_buyin(
    text: str, context: Context, *, low: int = LEAST_BUYIN, high: int, holding: int
) -> int:
    if high < low:
        raise _too_poor(
            context,
            plural(
                "A buy-in is at least {count} chip, and you have {holding}.",
                "A buy-in is at least {count} chips, and you have {holding}.",
                low,
                holding=holding,
            ),
        )
    allowed = plural(
        "A buy-in can be {low} to {count} chip.",
        "A buy-in can be {low} to {count} chips.",
        high,
        low=low,
    )
    return read_amount(text, context.language, low=low, high=high, holding=holding, allowed=allowed)


def _too_poor(context: Context, shortfall: Text) -> Refused:
    tip = msg("Practice games are free.")
    if daily := context.settings.daily_chips:
        tip = plural(
            "/daily gives {count} more, and practice games are free.",
            "/daily gives {count} more, and practice games are free.",
            daily,
        )
    return Refused(joined(" ", shortfall, tip))
