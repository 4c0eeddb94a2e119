"""Where each choice stands on a seat, and in its menus.

A seat can be redrawn just as it is tapped, and that must cost no chips. So a button that is not
open keeps its place, disabled, and no early move takes the place of Call. "Call any" stands where
Raise will, which only opens a form. The early Call stands where "+30 s" will.
"""

from msgspec.structs import replace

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
from engine.games.poker.holdem import bets, choices, hosting
from engine.games.poker.holdem.early import UNDO, early_buttons
from engine.games.poker.holdem.night_screen import night_lines
from engine.games.poker.holdem.screens import level_note
from engine.games.poker.holdem.state import HoldemState
from engine.games.screen import Choice, Style, who
from engine.text.messages import Text, Verbatim, joined, markup, msg, msg_for

_CALL = msg_for("button", "Call")
_DEAL_NOW = msg_for("button", "Deal now")
_LAST_HAND = msg("The last hand")


def public_buttons(table: HoldemState) -> tuple[Choice, ...]:
    """Join is drawn even where it is barred: a press tells why."""
    if table.closed:
        return (ALL_HANDS,) if table.night.hands else ()
    start = (choices.START,) if table.deal is None else ()
    return (choices.JOIN, MY_CARDS, *start)


def seat_buttons(table: HoldemState, player: int, context: Context) -> tuple[Choice, ...]:
    offered = by_name(table.choices(player, context))
    if MORE.name not in offered:  # they have left, or the table has closed
        hands = [ALL_HANDS] if table.night.of(player).played else []
        return in_rows([*filter(None, [offered.get(choices.JOIN.name)]), *hands])
    return hand_buttons(table, player, offered)


def hand_buttons(table: HoldemState, player: int, offered: Offered) -> tuple[Choice, ...]:
    deal, otherwise = table.running, offered_or_disabled(offered, choices.MORE_TIME)[0]
    first = offered_or_disabled(offered, *bets.FIRST_ROW)
    sizes = offered_or_disabled(offered, *bets.SIZE_ROW)
    if deal and deal.actor == player:
        position = deal.owners.index(player)
        first[1] = bets.short_call(deal.hand, position, offered.get("call", first[1]))
        sizes = bets.short_sizes(deal.hand, sizes)
    elif deal and UNDO.name in offered:
        position = deal.owners.index(player)
        first[0], first[2], otherwise = early_buttons(deal, position)
        if not deal.hand.to_call(position):  # so that Check stands only once
            first[1] = replace(first[1], label=_CALL)
    wanted = _most_wanted(table, player, offered) or otherwise
    return in_rows(first, sizes, [*offered_or_disabled(offered, bets.ALL_IN), wanted, MORE])


def menu(table: HoldemState, player: int, name: str, context: Context) -> Menu:
    offered = by_name(table.choices(player, context))
    match name:
        case MORE.name:
            return _more(table, player, offered)
        case hosting.HOST_MENU.name:
            return _host(offered)
        case hosting.REMOVE_MENU.name:
            rows = rows_of(NAMES_A_ROW, hosting.removal_choices(table, player))
            ask = msg("Remove whom? A hand that they are in is played out first.")
            return Menu((ask,), in_rows(*rows))
        case choices.COMMITMENTS.name:
            return Menu(_commitments(table))
        case choices.RESULTS.name:
            return Menu(night_lines(table), in_rows(offered_or_disabled(offered, ALL_HANDS)))
    return Menu()


def _most_wanted(table: HoldemState, player: int, offered: Offered) -> Choice | None:
    """What the table, or this player, is waiting for."""
    seat = table.seats.find(player)
    wanted = [hosting.RESUME, choices.JOIN]
    if seat and seat.stack == 0:
        wanted.append(choices.REBUY)
    if seat and (seat.sitting_out or not table.running):
        wanted.append(choices.SIT_IN)
    wanted += [choices.START, choices.POST, choices.WAIT]
    if table.alone:
        wanted.append(replace(choices.NEXT, label=_DEAL_NOW))
    for choice in wanted:
        if choice.name in offered:
            return choice if choice is choices.WAIT else replace(choice, style=Style.PRIMARY)
    return None


def _more(table: HoldemState, player: int, offered: Offered) -> Menu:
    seat = table.seats.find(player)
    rebuy = choices.NO_REBUY if seat and seat.rebuying else choices.REBUY
    sit = choices.SIT_IN if seat and seat.sitting_out else choices.SIT_OUT
    host = None if table.host is None else msg("{name} is the host.", name=who(table.host))
    return Menu(
        (joined(" ", host, msg("Rebuy is up to {buyin}.", buyin=table.buyin), level_note(table)),),
        in_rows(
            offered_or_disabled(offered, HINT, choices.REVIEW),
            offered_or_disabled(offered, rebuy, sit),
            [
                starting(offered, choices.SHOW.name, choices.SHOW),
                *offered_or_disabled(offered, choices.PHH),
            ],
            [
                starting(offered, choices.CUT_PREFIX, CUT),
                *offered_or_disabled(offered, choices.COMMITMENTS),
            ],
            offered_or_disabled(offered, choices.LEAVE, choices.RESULTS, hosting.HOST_MENU),
        ),
    )


def _host(offered: Offered) -> Menu:
    return Menu(
        buttons=in_rows(
            those_open(
                offered, hosting.PAUSE, hosting.RESUME, hosting.BLINDS, hosting.LOCK, hosting.UNLOCK
            ),
            those_open(
                offered, hosting.ADD_COMPUTER, hosting.INVITE, hosting.FULL_HINTS, hosting.ODDS_ONLY
            ),
            [
                *offered_or_disabled(offered, hosting.REMOVE_MENU),
                *those_open(offered, hosting.END, hosting.GO_ON),
            ],
        )
    )


def _commitments(table: HoldemState) -> tuple[Text, ...]:
    decks = [(_LAST_HAND, table.last_hand), (THIS_DEAL, table.running)]
    known = [(label, deal.deck.commitment) for label, deal in decks if deal]
    known.append((NEXT_DEAL, None if table.top else table.next_deck.commitment))
    lines = (markup("**{}**\n-# {}", label, Verbatim(whole)) for label, whole in known if whole)
    return (*lines, *cut_story(table.next_deck))
