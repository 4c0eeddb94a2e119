"""The menus that every poker table has: its commitments, and help for a first game."""

from engine.games.common import NEXT_DEAL, THIS_DEAL, cut_story
from engine.games.game import Context
from engine.games.menus import ALL_HANDS, REVIEW_NIGHT, Menu, opener
from engine.games.poker.guide import GUIDE_LABEL, HAND_RANKINGS, RANKINGS_LABEL
from engine.games.poker.table.screens import LAST_HAND
from engine.games.poker.table.state import PokerTable
from engine.games.poker.variant import Variant
from engine.games.screen import Choice
from engine.text.messages import Verbatim, joined, markup, msg_for

COMMITMENTS = opener("commitments", msg_for("button", "Commitments"))
RANKINGS = opener("rankings", RANKINGS_LABEL)
GUIDE = opener("guide", GUIDE_LABEL)


def night_buttons(variant: Variant, context: Context) -> tuple[Choice, ...]:
    """What a player can do with the hands that they have played."""
    return (ALL_HANDS, REVIEW_NIGHT) if variant.judges_moves(context.settings) else (ALL_HANDS,)


def help_menu(variant: Variant, name: str) -> Menu:
    """Empty unless `name` opens one."""
    if name == RANKINGS.name:
        return Menu((joined("\n", HAND_RANKINGS, variant.reminder),), (GUIDE,))
    return Menu((variant.guide,), (RANKINGS,)) if name == GUIDE.name else Menu()


def commitments_menu(table: PokerTable) -> Menu:
    decks = [(LAST_HAND, table.last_hand), (THIS_DEAL, table.running)]
    known = [(label, deal.deck.commitment) for label, deal in decks if deal]
    known.append((NEXT_DEAL, None if table.top else table.next_deck.commitment))
    lines = (markup("**{}**\n-# {}", label, Verbatim(whole)) for label, whole in known if whole)
    return Menu((*lines, *cut_story(table.next_deck)))
