"""Check the options that cash games and tournaments share."""

from engine.cards.deck import Deck
from engine.games.common import CHIPS_OFF
from engine.games.game import Context, Options
from engine.games.poker.table.seats import MOST_COMPUTERS, MOST_SEATS
from engine.text.errors import Refused
from engine.text.messages import msg, plural

COMPUTERS_ARE_PRACTICE = msg("A table with computers is always practice, so it takes no buy-in.")


def check_table_options(options: Options, staked: bool, context: Context) -> None:
    if options.computers is not None:
        if not 0 < options.computers < MOST_SEATS:
            raise Refused(
                plural(
                    "A table takes 1 to {count} computer.",
                    "A table takes 1 to {count} computers.",
                    MOST_COMPUTERS,
                )
            )
        if options.buyin is not None:
            raise Refused(COMPUTERS_ARE_PRACTICE)
    if staked and not context.settings.chips:
        raise Refused(CHIPS_OFF)
    if staked and options.top:
        raise Refused(msg("Cards can be chosen only at a practice table."))
    # A lobby deals later, and impossible cards must be refused now.
    Deck.shuffled("").stack(options.top)
