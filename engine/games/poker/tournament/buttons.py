"""Where each choice stands: on the lobby, on a seat, and in its menus."""

from engine.games.common import CUT, HINT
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
from engine.games.poker.table import hosting
from engine.games.poker.table.buttons import DEAL_NOW, hand_buttons, most_wanted
from engine.games.poker.table.choices import CUT_PREFIX, PHH, REVIEW, SHOW, SIT_IN
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament import choices
from engine.games.poker.tournament.standings import standings_lines, table_lines
from engine.games.poker.tournament.state import TournamentState
from engine.games.screen import Choice, Style, who
from engine.structs import replace
from engine.text.messages import msg

_TABLES_A_ROW = 3


def public_buttons(game: TournamentState) -> tuple[Choice, ...]:
    if game.closed:
        return (ALL_HANDS,) if game.hands else ()
    if not game.started:
        start = [] if game.is_scheduled else [choices.START]
        return in_rows([choices.JOIN, choices.LEAVE, *start], [MY_CARDS, hosting.HOST_MENU])
    join = [choices.JOIN] if game.entry_is_open else []
    return in_rows([*join, MY_CARDS, *([choices.WATCH] if len(game.tables) > 1 else [])])


def seat_buttons(game: TournamentState, player: int, context: Context) -> tuple[Choice, ...]:
    if game.closed:
        return (ALL_HANDS,) if game.hands and game.entrant(player) else ()
    offered = by_name(game.choices(player, context))
    table = choices.own_table(game, player)
    if game.offer and game.offer.shares and choices.DECLINE.name in offered:
        return in_rows(offered_or_disabled(offered, choices.DECLINE, choices.agree(game), MORE))
    if table and table.deal and player in table.stacks:
        lit = most_wanted(table, player, offered, [hosting.RESUME], [DEAL_NOW])
        return hand_buttons(table, player, offered, lit)
    wanted = choices.JOIN, choices.LEAVE, choices.START, SIT_IN, hosting.RESUME
    return in_rows(those_open(offered, *wanted), [*those_open(offered, choices.WATCH), MORE])


def menu(game: TournamentState, player: int, name: str, context: Context) -> Menu:
    offered = by_name(game.choices(player, context))
    if name == MORE.name:
        return _more(game, player, offered)
    if name == hosting.HOST_MENU.name:
        switches = hosting.FULL_HINTS, hosting.ODDS_ONLY
        return Menu(
            buttons=in_rows(
                those_open(offered, hosting.PAUSE, hosting.RESUME),
                those_open(offered, *switches),
                offered_or_disabled(offered, choices.removal_page(0), choices.cancel(game)),
            )
        )
    if name == choices.STANDINGS.name:
        return Menu(standings_lines(game))
    if name.startswith(hosting.REMOVE_MENU.name):
        return _removals(game, player, int(name.rpartition("-")[2]), offered)
    if name.startswith(choices.WATCH.name):
        return _watch(game, name)
    return Menu()


def _more(game: TournamentState, player: int, offered: Offered) -> Menu:
    host = () if game.host is None else (msg("{name} is the host.", name=who(game.host)),)
    general = offered_or_disabled(offered, choices.STANDINGS, hosting.HOST_MENU)
    if not choices.own_table(game, player):
        return Menu(host, in_rows(general, those_open(offered, ALL_HANDS)))
    deal = those_open(offered, choices.OFFER, choices.DECLINE)
    return Menu(
        host,
        in_rows(
            [
                *offered_or_disabled(offered, HINT, REVIEW),
                starting(offered, CUT_PREFIX, CUT),
            ],
            [
                starting(offered, SHOW.name, SHOW),
                *offered_or_disabled(offered, PHH),
            ],
            [*general, *offered_or_disabled(offered, choices.WATCH)],
            [*offered_or_disabled(offered, choices.FORFEIT), *deal],
        ),
    )


def _removals(game: TournamentState, player: int, page: int, offered: Offered) -> Menu:
    owners = choices.removable(game, player)[page * choices.NAMES_A_PAGE :]
    names = [choices.removal(game, owner) for owner in owners[: choices.NAMES_A_PAGE]]
    more = those_open(offered, choices.removal_page(page + 1))
    return Menu((msg("Remove whom?"),), in_rows(*rows_of(NAMES_A_ROW, names), more))


def _watch(game: TournamentState, name: str) -> Menu:
    watched = watched_table(game, name)
    assert watched
    tables = [
        replace(choices.watch(table), style=Style.PRIMARY if table is watched else Style.PLAIN)
        for table in game.tables
    ]
    rows = rows_of(_TABLES_A_ROW, tables)
    return Menu(table_lines(watched), in_rows(*rows) if len(tables) > 1 else ())


def watched_table(game: TournamentState, menu_name: str) -> PokerTable | None:
    """The first, unless the menu names one that is still in play."""
    if not (menu_name.startswith(choices.WATCH.name) and game.tables):
        return None
    return next((t for t in game.tables if choices.watch(t).name == menu_name), game.tables[0])
