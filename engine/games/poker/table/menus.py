"""The menus that every poker table has: its commitments, and help for a first game."""

from engine.games.common import NEXT_DEAL, THIS_DEAL, cut_story
from engine.games.menus import Menu, opener
from engine.games.poker.guide import GUIDE_LABEL, HAND_RANKINGS, HOLDEM_GUIDE, RANKINGS_LABEL
from engine.games.poker.table.screens import LAST_HAND
from engine.games.poker.table.state import PokerTable
from engine.text.messages import Verbatim, markup, msg_for

COMMITMENTS = opener("commitments", msg_for("button", "Commitments"))
RANKINGS = opener("rankings", RANKINGS_LABEL)
GUIDE = opener("guide", GUIDE_LABEL)
HELP_MENUS = {
    RANKINGS.name: Menu((HAND_RANKINGS,), (GUIDE,)),
    GUIDE.name: Menu((HOLDEM_GUIDE,), (RANKINGS,)),
}


def commitments_menu(table: PokerTable) -> Menu:
    decks = [(LAST_HAND, table.last_hand), (THIS_DEAL, table.running)]
    known = [(label, deal.deck.commitment) for label, deal in decks if deal]
    known.append((NEXT_DEAL, None if table.top else table.next_deck.commitment))
    lines = (markup("**{}**\n-# {}", label, Verbatim(whole)) for label, whole in known if whole)
    return Menu((*lines, *cut_story(table.next_deck)))
