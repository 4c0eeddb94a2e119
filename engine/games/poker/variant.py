"""What one kind of flop poker has of its own. The betting and the table read only this."""

from collections.abc import Callable
from operator import add
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.cards.card import Card
from engine.games.guild_settings import GuildSettings
from engine.games.poker.guide import HOLDEM_GUIDE, OMAHA_GUIDE
from engine.games.poker.hand_names import describe_best_two, describe_hole
from engine.games.poker.ranking import two_and_three
from engine.text.messages import Text, msg, msg_for

if TYPE_CHECKING:
    from engine.games.poker.equity import Scoring

KnownCards = tuple[Card, ...]


class Variant(Struct, frozen=True, kw_only=True):
    name: str  # saved with each hand, and in a hand history's file name
    short_title: Text
    tournament_title: Text
    guide: Text
    reminder: Text | None = None  # for a newcomer, who would expect Hold'em
    phh_code: str
    pokerstars_name: str
    hole_cards: int
    pot_limit: bool
    # Without a trained one, computers play by sampled equity, and the coach judges no move.
    has_strategy: bool
    # From the hole cards and the board, the cards whose best five are the player's hand.
    playable: Callable[[KnownCards, KnownCards], KnownCards]
    describe_hole: Callable[[KnownCards], Text]  # before the flop
    scoring: Callable[[], "Scoring"]  # a call, so that NumPy is loaded only when it is needed
    has_slow_chances: bool = False  # before the flop, too slow for other tables to wait

    def judges_moves(self, settings: GuildSettings) -> bool:
        """Whether a hint can give a move, and a night can be searched for mistakes."""
        return self.has_strategy and settings.hints


def _holdem_scoring() -> "Scoring":
    from engine.games.poker.chances import HOLDEM_SCORING

    return HOLDEM_SCORING


def _omaha_scoring() -> "Scoring":
    from engine.games.poker.omaha_scores import TWO_AND_THREE

    return TWO_AND_THREE


HOLDEM = Variant(
    name="holdem",
    short_title=msg_for("game", "Hold'em"),
    tournament_title=msg("Hold'em tournament"),
    guide=HOLDEM_GUIDE,
    phh_code="NT",
    pokerstars_name="Hold'em No Limit",
    hole_cards=2,
    pot_limit=False,
    has_strategy=True,
    playable=add,
    describe_hole=describe_hole,
    scoring=_holdem_scoring,
)
OMAHA = Variant(
    name="omaha",
    short_title=msg_for("game", "Omaha"),
    tournament_title=msg("Omaha tournament"),
    guide=OMAHA_GUIDE,
    reminder=msg("Omaha: exactly two of your cards play."),
    phh_code="PO",
    pokerstars_name="Omaha Pot Limit",
    hole_cards=4,
    pot_limit=True,
    has_strategy=False,
    playable=two_and_three,
    describe_hole=describe_best_two,
    scoring=_omaha_scoring,
    has_slow_chances=True,
)

VARIANTS = {variant.name: variant for variant in (HOLDEM, OMAHA)}
