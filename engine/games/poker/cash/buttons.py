"""Where each choice of a cash game stands: on its public message, on a seat, and in menus."""

from engine.games.common import CUT, HINT, NEXT_DEAL, THIS_DEAL, cut_story
from engine.games.game import Context
from engine.games.menus import (
    ALL_HANDS,
    MORE,
    MY_CARDS,
    NAMES_A_ROW,
    Menu,
    Offered,
    by_name,
    in_rows,
    offered_or_disabled,
    rows_of,
    starting,
    those_open,
)
from engine.games.poker.cash import choices, hosting
from engine.games.poker.cash.night_screen import night_lines
from engine.games.poker.cash.screens import level_note
from engine.games.poker.cash.state import CashState
from engine.games.poker.table.buttons import DEAL_NOW, hand_buttons, most_wanted
from engine.games.poker.table.choices import CUT_PREFIX, PHH, REVIEW, SHOW, SIT_IN
from engine.games.poker.table.hosting import (
    FULL_HINTS,
    HOST_MENU,
    ODDS_ONLY,
    PAUSE,
    REMOVE_MENU,
    RESUME,
)
from engine.games.screen import Choice, who
from engine.text.messages import Text, Verbatim, joined, markup, msg

_LAST_HAND = msg("The last hand")


def public_buttons(game: CashState) -> tuple[Choice, ...]:
    """Join is drawn even where it is barred: a press tells why."""
    if game.closed:
        return (ALL_HANDS,) if game.night.hands else ()
    start = (choices.START,) if game.table.deal is None else ()
    return (choices.JOIN, MY_CARDS, *start)


def seat_buttons(game: CashState, player: int, context: Context) -> tuple[Choice, ...]:
    offered = by_name(game.choices(player, context))
    if MORE.name not in offered:  # they have left, or the table has closed
        hands = [ALL_HANDS] if game.night.of(player).played else []
        return in_rows([*filter(None, [offered.get(choices.JOIN.name)]), *hands])
    return hand_buttons(game.table, player, offered, _most_wanted(game, player, offered))


def menu(game: CashState, player: int, name: str, context: Context) -> Menu:
    offered = by_name(game.choices(player, context))
    match name:
        case MORE.name:
            return _more(game, player, offered)
        case HOST_MENU.name:
            return _host(offered)
        case REMOVE_MENU.name:
            rows = rows_of(NAMES_A_ROW, hosting.removal_choices(game, player))
            ask = msg("Remove whom? A hand that they are in is played out first.")
            return Menu((ask,), in_rows(*rows))
        case choices.COMMITMENTS.name:
            return Menu(_commitments(game))
        case choices.RESULTS.name:
            return Menu(night_lines(game), in_rows(offered_or_disabled(offered, ALL_HANDS)))
    return Menu()


def _most_wanted(game: CashState, player: int, offered: Offered) -> Choice | None:
    seat = game.table.seats.find(player)
    first = [RESUME, choices.JOIN, *([choices.REBUY] if seat and not seat.stack else [])]
    last = [choices.START, choices.POST, choices.WAIT, *([DEAL_NOW] if game.alone else [])]
    wanted = most_wanted(game.table, player, offered, first, last)
    return choices.WAIT if wanted and wanted.name == choices.WAIT.name else wanted  # never lit


def _more(game: CashState, player: int, offered: Offered) -> Menu:
    seat = game.table.seats.find(player)
    rebuy = choices.NO_REBUY if seat and seat.rebuying else choices.REBUY
    sit = SIT_IN if seat and seat.sitting_out else choices.SIT_OUT
    host = None if game.host is None else msg("{name} is the host.", name=who(game.host))
    return Menu(
        (joined(" ", host, msg("Rebuy is up to {buyin}.", buyin=game.buyin), level_note(game)),),
        in_rows(
            offered_or_disabled(offered, HINT, REVIEW),
            offered_or_disabled(offered, rebuy, sit),
            [
                starting(offered, SHOW.name, SHOW),
                *offered_or_disabled(offered, PHH),
            ],
            [
                starting(offered, CUT_PREFIX, CUT),
                *offered_or_disabled(offered, choices.COMMITMENTS),
            ],
            offered_or_disabled(offered, choices.LEAVE, choices.RESULTS, HOST_MENU),
        ),
    )


def _host(offered: Offered) -> Menu:
    return Menu(
        buttons=in_rows(
            those_open(offered, PAUSE, RESUME, hosting.BLINDS, hosting.LOCK, hosting.UNLOCK),
            those_open(offered, hosting.ADD_COMPUTER, hosting.INVITE, FULL_HINTS, ODDS_ONLY),
            [
                *offered_or_disabled(offered, REMOVE_MENU),
                *those_open(offered, hosting.END, hosting.GO_ON),
            ],
        )
    )


def _commitments(game: CashState) -> tuple[Text, ...]:
    decks = [(_LAST_HAND, game.table.last_hand), (THIS_DEAL, game.table.running)]
    known = [(label, deal.deck.commitment) for label, deal in decks if deal]
    known.append((NEXT_DEAL, None if game.table.top else game.table.next_deck.commitment))
    lines = (markup("**{}**\n-# {}", label, Verbatim(whole)) for label, whole in known if whole)
    return (*lines, *cut_story(game.table.next_deck))
