"""What each player may do in a cash game, and why not. Buttons and refusals both come here."""

from collections.abc import Iterator

from engine.games import common
from engine.games.common import JOIN_FIRST, NO_FREE_SEAT
from engine.games.game import Action, Context
from engine.games.menus import LESS, MORE, MY_CARDS, opener
from engine.games.poker.cash.hosting import host_choices, is_host
from engine.games.poker.cash.options import LEAST_BIG_BLINDS
from engine.games.poker.cash.state import CashState
from engine.games.poker.cash.waiting_list import MOST_WAITING, STOP_WAITING, place_in_line
from engine.games.poker.table import menus
from engine.games.poker.table.choices import (
    NEXT,
    NO_HAND_YET,
    cut_rules,
    hand_rules,
    last_hand_rules,
    sitting_rules,
    skip_choice,
)
from engine.games.poker.table.controls import FOR_THE_HOST, HOST_MENU
from engine.games.poker.table.deal import Deal
from engine.games.poker.table.menus import night_buttons
from engine.games.poker.table.rotation import must_deal_everyone
from engine.games.poker.table.seats import Seat
from engine.games.screen import Choice, Style
from engine.games.seated import Rule
from engine.structs import replace
from engine.text.messages import Text, msg, msg_for, plural

JOIN = common.JOIN
START = replace(common.START, line=0)
REBUY = Choice("rebuy", msg_for("button", "Rebuy"), anytime=True)
NO_REBUY = Choice("no-rebuy", msg_for("button", "No rebuy"), anytime=True, discord_only=True)
REST_AT_BLIND = Choice(
    "sit-out-at-blind",
    msg_for("button", "Sit out at my big blind"),
    anytime=True,
    discord_only=True,
)
STAY_IN = replace(REST_AT_BLIND, name="stay-in", style=Style.PRIMARY)  # lit, and undoes it
POST = Choice("post", msg_for("button", "Post blind"), anytime=True, discord_only=True)
WAIT = Choice("wait", msg_for("button", "Wait"), anytime=True, discord_only=True)
RESULTS = opener("results", msg_for("button", "Results"))
LEAVE = common.LEAVE

_MENUS = MY_CARDS, MORE, LESS, RESULTS, menus.COMMITMENTS, menus.RANKINGS, menus.GUIDE
_LEAVE_HAND = replace(LEAVE, confirm=msg("Leave the table? You give up this hand."))
_LEAVE_ALL_IN = replace(LEAVE, confirm=msg("Leave the table? You are paid what this hand wins."))
_LEAVE_FOLDED = replace(LEAVE, confirm=msg("Leave the table?"))
WILL_REBUY = msg("You will rebuy when this hand is over.")
REMOVED = msg("The host has removed you from this table.")
_PAUSED = msg("The host has paused the game.")


def why_not(game: CashState, action: Action, context: Context) -> Text | None:
    """None where the reason is one that every game shares, such as whose turn it is."""
    bars = {choice.name: bar for choice, bar in rules(game, action.player, context)}
    seat = game.table.seats.find(action.player)
    if seat is None and action.name != JOIN.name:
        return bars[JOIN.name] or JOIN_FIRST
    if seat and seat.left:
        if game.night.of(action.player).removed:
            return REMOVED
        return msg("You have left this hand. You can join again when it is over.")
    return bars.get(action.name)


def rules(game: CashState, player: int, context: Context) -> Iterator[Rule]:
    if game.closed:
        return
    seat, hosts = game.table.seats.find(player), is_host(game, player, context)
    if seat is None:
        yield JOIN, cannot_join(game, player, context)
    if player in game.waiting:
        yield STOP_WAITING, None
    if seat and not seat.left:
        has_clock = game.has_turn_clock and not game.stopped
        yield from hand_rules(game.table, seat, context, has_clock=has_clock)
        yield from _seat_rules(game, seat, player, context)
    elif not hosts:
        if player in game.waiting:
            yield MY_CARDS, None
        return
    yield from last_hand_rules(game.table, player, context)
    for choice in night_buttons(game.variant, context):
        yield choice, None if game.night.of(player).played else NO_HAND_YET
    yield from ((choice, None) for choice in _MENUS)
    if hosts:
        yield from ((choice, None) for choice in host_choices(game, player, context))
    else:
        yield HOST_MENU, FOR_THE_HOST


def _seat_rules(game: CashState, seat: Seat, player: int, context: Context) -> Iterator[Rule]:
    deal = game.table.running
    if not deal:
        yield NEXT if game.table.deal else START, _cannot_deal(game, seat, context)
    elif deal.is_running_out and game.alone:
        yield skip_choice(game.table), None
    yield from cut_rules(game.table)
    if seat.rebuying:
        yield NO_REBUY, None
        yield REBUY, WILL_REBUY
    else:
        yield REBUY, _cannot_rebuy(game, seat, player, context)
    yield from sitting_rules(seat)
    if not seat.sitting_out:
        yield STAY_IN if seat.rests_at_big_blind else REST_AT_BLIND, None
    if seat.ready and seat.owes_blind and not must_deal_everyone(game.table.seats):
        yield WAIT if seat.posts else POST, None
    yield _leave(deal, player), None


def _leave(deal: Deal | None, player: int) -> Choice:
    if not deal or player not in deal.owners:
        return LEAVE
    in_hand = deal.hand.players[deal.owners.index(player)]
    if not in_hand.live:
        return _LEAVE_FOLDED
    return _LEAVE_HAND if in_hand.stack and not deal.is_running_out else _LEAVE_ALL_IN


def cannot_join(game: CashState, player: int, context: Context) -> Text | None:
    account = game.night.of(player)
    if account.removed:
        return REMOVED
    if game.locked or game.unlisted:
        return msg("The host has locked this table.")
    if game.ending:
        return msg("This is the night's last hand.")
    if player in game.waiting and player not in game.called:
        return place_in_line(game, player)
    may_wait = not context.in_terminal and len(game.waiting) < MOST_WAITING
    if game.is_full and not (may_wait or player in game.called):
        return NO_FREE_SEAT
    least = 1 if account.left_with else min(game.buyin, LEAST_BIG_BLINDS * game.blinds[1])
    return _cannot_pay(game, player, least, context)


def _cannot_deal(game: CashState, seat: Seat, context: Context) -> Text | None:
    if game.paused:
        return _PAUSED
    if not seat.ready:
        return msg("Sit in first.") if seat.stack else msg("You have no chips here. Rebuy first.")
    if not game.table.seats.can_deal:
        return msg("A hand needs two players with chips.")
    return context.why_no_stakes if game.stakes_are_barred(context) else None


def _cannot_rebuy(game: CashState, seat: Seat, player: int, context: Context) -> Text | None:
    deal, stack = game.table.running, seat.stack
    if deal and player in deal.owners:
        stack = deal.hand.players[deal.owners.index(player)].stack
    if stack >= game.buyin:
        return msg(
            "Rebuy tops a stack up to {buyin}, and you have {stack}.",
            buyin=game.buyin,
            stack=stack,
        )
    return _cannot_pay(game, player, 1, context)


def _cannot_pay(game: CashState, player: int, least: int, context: Context) -> Text | None:
    if game.stakes_are_barred(context):
        return context.why_no_stakes
    # An onlooker's wallet is not known until they press Join.
    if player in (context.balances or ()) and game.affordable(player, least, context) < least:
        return plural(
            "That takes at least {count} chip, and you have {balance}.",
            "That takes at least {count} chips, and you have {balance}.",
            least,
            balance=context.balance(player),
        )
    return None
