"""Where each choice of a cash game stands: on its public message, on a seat, and in menus."""

from collections.abc import Iterator

from engine.games.common import CUT, HINT
from engine.games.game import Context
from engine.games.menus import (
    MORE,
    MY_CARDS,
    NAMES_A_ROW,
    Menu,
    Offered,
    in_rows,
    rows_of,
)
from engine.games.poker.cash import choices, hosting
from engine.games.poker.cash.night_screen import night_lines
from engine.games.poker.cash.screens import level_note
from engine.games.poker.cash.state import CashState
from engine.games.poker.cash.waiting_list import STOP_WAITING
from engine.games.poker.table import controls, menus
from engine.games.poker.table.buttons import DEAL_NOW, hand_buttons, lit, sit_in_if_awaited
from engine.games.poker.table.choices import (
    CUT_PREFIX,
    PHH,
    REVIEW,
    SHOW,
    SIT_IN,
    SIT_OUT,
    skip_choice,
)
from engine.games.screen import Choice, who
from engine.structs import replace
from engine.text.messages import joined, msg


def public_buttons(game: CashState, context: Context) -> tuple[Choice, ...]:
    """Join is drawn even where it is barred: a press tells why."""
    if game.closed:
        return menus.night_buttons(game.variant, context) if game.night.hands else ()
    start = (choices.START,) if game.table.deal is None else ()
    return (choices.JOIN, MY_CARDS, *start)


def seat_buttons(game: CashState, player: int, context: Context) -> tuple[Choice, ...]:
    offered = Offered(game.choices(player, context))
    if MORE.name not in offered:  # they have left, or the table has closed
        played = game.night.of(player).played
        after = menus.night_buttons(game.variant, context) if played else ()
        return in_rows(offered.those_open(choices.JOIN, STOP_WAITING), after)
    drawn = hand_buttons(game.table, player, offered, _awaited(game, player))
    if game.night.of(player).played:  # from then on they are under More, to leave room
        return drawn
    return (*drawn, *(replace(c, line=3) for c in (menus.RANKINGS, menus.GUIDE)))


def menu(game: CashState, player: int, name: str, context: Context) -> Menu:
    offered = Offered(game.choices(player, context))
    match name:
        case MORE.name:
            return _more(game, player, offered)
        case controls.HOST_MENU.name:
            return _host(offered)
        case controls.REMOVE_MENU.name:
            rows = rows_of(NAMES_A_ROW, hosting.removal_choices(game, player))
            ask = msg("Remove whom? A hand that they are in is played out first.")
            return Menu((ask,), in_rows(*rows))
        case menus.COMMITMENTS.name:
            return menus.commitments_menu(game.table)
        case choices.RESULTS.name:
            after = offered.or_disabled(*menus.night_buttons(game.variant, context))
            return Menu(night_lines(game), in_rows(after))
    return menus.help_menu(game.variant, name)


def _awaited(game: CashState, player: int) -> Iterator[Choice]:
    """What the table, or this player, may be waiting for."""
    seat = game.table.seats.find(player)
    yield from (controls.RESUME, lit(choices.JOIN), STOP_WAITING, skip_choice(game.table))
    if seat and not seat.stack:
        yield lit(choices.REBUY)
    yield from sit_in_if_awaited(game.table, player)
    yield from (choices.START, lit(choices.POST), choices.WAIT, *[DEAL_NOW] * game.alone)


def _more(game: CashState, player: int, offered: Offered) -> Menu:
    seat = game.table.seats.find(player)
    rebuy = choices.NO_REBUY if seat and seat.rebuying else choices.REBUY
    sit = SIT_IN if seat and seat.sitting_out else SIT_OUT
    at_blind = choices.STAY_IN if seat and seat.rests_at_big_blind else choices.REST_AT_BLIND
    host = None if game.host is None else msg("{name} is the host.", name=who(game.host))
    return Menu(
        (joined(" ", host, msg("Rebuy is up to {buyin}.", buyin=game.buyin), level_note(game)),),
        in_rows(
            offered.or_disabled(HINT, REVIEW),
            offered.or_disabled(menus.RANKINGS, menus.GUIDE),
            offered.or_disabled(rebuy, sit),
            offered.or_disabled(at_blind),
            [offered.starting(SHOW.name, SHOW), *offered.or_disabled(PHH)],
            [offered.starting(CUT_PREFIX, CUT), *offered.or_disabled(menus.COMMITMENTS)],
            offered.or_disabled(choices.LEAVE, choices.RESULTS, controls.HOST_MENU),
        ),
    )


def _host(offered: Offered) -> Menu:
    return Menu(
        buttons=in_rows(
            offered.those_open(
                controls.PAUSE, controls.RESUME, hosting.BLINDS, hosting.LOCK, hosting.UNLOCK
            ),
            offered.those_open(
                hosting.ADD_COMPUTER, hosting.INVITE, controls.FULL_HINTS, controls.ODDS_ONLY
            ),
            [
                *offered.or_disabled(controls.REMOVE_MENU),
                *offered.those_open(hosting.END, hosting.GO_ON),
            ],
        )
    )
