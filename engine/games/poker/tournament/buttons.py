"""Where each choice stands: on the lobby, on a seat, and in its menus."""

from engine.games.common import CUT, HINT
from engine.games.game import Context
from engine.games.menus import (
    ALL_HANDS,
    LESS,
    MORE,
    MY_CARDS,
    NAMES_A_ROW,
    Menu,
    Offered,
    in_rows,
    rows_of,
)
from engine.games.poker.table import controls, menus
from engine.games.poker.table.buttons import DEAL_NOW, hand_buttons, sit_in_if_awaited
from engine.games.poker.table.choices import (
    CUT_PREFIX,
    PHH,
    REVIEW,
    SHOW,
    SIT_IN,
    SIT_OUT,
    skip_choice,
)
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament import choices
from engine.games.poker.tournament.screens import watched_screen
from engine.games.poker.tournament.standings import standings_lines
from engine.games.poker.tournament.state import TournamentState
from engine.games.screen import Choice, Style, who
from engine.structs import replace
from engine.text.messages import msg, msg_for

_TABLES_A_ROW = 3
_BACK = replace(LESS, label=msg_for("button", "Back"))


def public_buttons(game: TournamentState, context: Context) -> tuple[Choice, ...]:
    if game.closed:
        return menus.night_buttons(game.variant, context) if game.hands else ()
    if not game.started:
        start = [] if game.is_scheduled else [choices.START]
        return in_rows([choices.JOIN, choices.LEAVE, *start], [MY_CARDS, controls.HOST_MENU])
    join = [choices.JOIN] if game.entry_is_open else []
    return in_rows([*join, MY_CARDS, *([choices.WATCH] if len(game.tables) > 1 else [])])


def seat_buttons(game: TournamentState, player: int, context: Context) -> tuple[Choice, ...]:
    if game.closed:
        return public_buttons(game, context) if game.entrant(player) else ()
    offered = Offered(game.choices(player, context))
    table = choices.own_table(game, player)
    if game.offer and game.offer.shares and choices.DECLINE.name in offered:
        return in_rows(offered.or_disabled(choices.DECLINE, choices.agree(game), MORE))
    if table and table.deal and player in table.stacks:
        awaited = controls.RESUME, *sit_in_if_awaited(table, player), DEAL_NOW, skip_choice(table)
        return hand_buttons(table, player, offered, awaited)
    wanted = choices.JOIN, choices.LEAVE, choices.START, SIT_IN, controls.RESUME
    guides = () if game.started else (menus.RANKINGS, menus.GUIDE)
    return in_rows(offered.those_open(*wanted), [*offered.those_open(choices.WATCH), MORE], guides)


def menu(game: TournamentState, player: int, name: str, context: Context) -> Menu:
    offered = Offered(game.choices(player, context))
    if name == MORE.name:
        return _more(game, player, offered)
    if name == controls.HOST_MENU.name:
        switches = controls.FULL_HINTS, controls.ODDS_ONLY
        return Menu(
            buttons=in_rows(
                offered.those_open(controls.PAUSE, controls.RESUME, choices.MOVE),
                offered.those_open(*switches),
                offered.or_disabled(choices.removal_page(0), choices.cancel(game)),
            )
        )
    if name == choices.STANDINGS.name:
        return Menu(standings_lines(game))
    if name.startswith(controls.REMOVE_MENU.name):
        return _removals(game, player, int(name.rpartition("-")[2]), offered)
    if name.startswith(choices.WATCH.name):
        return _watch(game, name, is_playing=player in game.seated)
    if name == menus.COMMITMENTS.name and (table := game.table_of(player)):
        return menus.commitments_menu(table)
    return menus.help_menu(game.variant, name)


def _more(game: TournamentState, player: int, offered: Offered) -> Menu:
    host = () if game.host is None else (msg("{name} is the host.", name=who(game.host)),)
    general = offered.or_disabled(choices.STANDINGS, controls.HOST_MENU)
    if not (table := choices.own_table(game, player)):
        return Menu(host, in_rows(general, offered.those_open(ALL_HANDS)))
    deal = offered.those_open(choices.OFFER, choices.DECLINE)
    sit = SIT_IN if table.seats.seat(player).sitting_out else SIT_OUT
    return Menu(
        host,
        in_rows(
            [*offered.or_disabled(HINT, REVIEW), offered.starting(CUT_PREFIX, CUT)],
            offered.or_disabled(menus.RANKINGS, menus.GUIDE),
            offered.or_disabled(sit, menus.COMMITMENTS),
            [offered.starting(SHOW.name, SHOW), *offered.or_disabled(PHH)],
            [*general, *offered.or_disabled(choices.WATCH)],
            [*offered.or_disabled(choices.FORFEIT), *deal],
        ),
    )


def _removals(game: TournamentState, player: int, page: int, offered: Offered) -> Menu:
    owners = choices.removable(game, player)[page * choices.NAMES_A_PAGE :]
    names = [choices.removal(game, owner) for owner in owners[: choices.NAMES_A_PAGE]]
    more = offered.those_open(choices.removal_page(page + 1))
    return Menu((msg("Remove whom?"),), in_rows(*rows_of(NAMES_A_ROW, names), more))


def _watch(game: TournamentState, name: str, *, is_playing: bool) -> Menu:
    """A player keeps their own buttons above it, since their turn may come."""
    watched = watched_table(game, name)
    assert watched
    tables = [
        replace(
            choices.watch(table.number), style=Style.PRIMARY if table is watched else Style.PLAIN
        )
        for table in game.tables
    ]
    rows = rows_of(_TABLES_A_ROW, tables) if len(tables) > 1 else []
    return Menu(
        buttons=in_rows(*rows, [] if is_playing else [_BACK]),
        watched=watched_screen(game, watched),
        covers_seat=not is_playing,
    )


def watched_table(game: TournamentState, menu_name: str) -> PokerTable | None:
    """The first, unless the menu names one that is still in play."""
    if not (menu_name.startswith(choices.WATCH.name) and game.tables):
        return None
    return next(
        (t for t in game.tables if choices.watch(t.number).name == menu_name), game.tables[0]
    )
